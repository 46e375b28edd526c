"""The pages of a game's reference cards."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, gettext_lazy

from catalog.admin.editing import editing
from catalog.admin.rows import RowAdmin
from catalog.admin.sites import admin_url
from catalog.content.copying import name_of_copy
from catalog.models import ReferenceCard

_TEXT_HELP = gettext_lazy(
    "Each line is a paragraph. One may start with a label, such as When: or Effect:, or with a dash for a list. "
    "Write **bold** and *italics* so."
)


@admin.register(ReferenceCard)
class ReferenceCardAdmin(RowAdmin):
    fields = ("name", "cost", "kind", "text", "only_with", "position")
    list_display = ("name", "cost", "kind", "only_with", "game")
    search_fields = ("name", "kind", "text", "only_with")
    change_form_template = "admin/catalog/reference_card_form.html"
    actions = ("duplicate",)
    # A card's cost is in words of its own, so it has one in a game with no points.
    point_fields = ()

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name == "text":
            kwargs.update(widget=forms.Textarea({"rows": 9, "class": "vLargeTextField"}), help_text=_TEXT_HELP)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    @admin.action(description=gettext_lazy("Duplicate selected reference cards"))
    def duplicate(self, request: HttpRequest, cards: Any) -> HttpResponse | None:
        made = []
        for card in cards.select_related("game"):
            editing(request, card.game).is_changed = True
            names = ReferenceCard.objects.filter(game=card.game).values_list("name", flat=True)
            card.pk, card.key, card.name = None, "", name_of_copy(card.name, names)
            card.save(force_insert=True)
            made.append(card)
        messages.success(request, gettext("Made %(names)s.") % {"names": ", ".join(card.name for card in made)})
        return redirect(admin_url(request, "catalog_referencecard_change", made[0].pk)) if len(made) == 1 else None
