"""New pack: its title and game, and then for a community game its faction."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy

from armybuilder.accounts.models import User
from armybuilder.hosting.rates import spend
from armybuilder.rosters.access import keeper_of
from armybuilder.workshop import access
from armybuilder.workshop.new_packs import create_pack
from catalog.models import Game
from catalog.packs import game_named, slug_in
from catalog.revisions import current_rules
from catalog.rules.errors import MAX_NAME_LENGTH, InputError
from catalog.rules.names import alphabetical
from catalog.text import clean_line


class NewPackForm(forms.Form):
    title = forms.CharField(label=gettext_lazy("Title of the pack"), max_length=MAX_NAME_LENGTH)
    game = forms.CharField(label=gettext_lazy("For which game"))

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = request.user
        titles = [(game.slug, game.title) for game in _games_known_to(request)]
        self.fields["game"].widget = forms.Select(choices=[("", gettext("Choose a game")), *titles])

    def clean_title(self) -> str:
        if title := clean_line(self.cleaned_data["title"]):
            return title
        raise forms.ValidationError(gettext("Give the pack a title."))

    def clean_game(self) -> Game:
        if game := game_named(slug_in(self.cleaned_data["game"]), self.user):
            return game
        raise forms.ValidationError(gettext("That game is not here any more. Choose another."))

    def ask_for_faction(self) -> None:
        """The game is settled by then, since the factions are its own."""
        factions = current_rules(self.cleaned_data["game"]).factions.values()
        self.fields["game"].widget = forms.HiddenInput()
        self.fields["faction"] = forms.ChoiceField(
            label=gettext("For which faction"),
            choices=[("", gettext("Any faction")), *((each.key, each.name) for each in factions)],
            required=False,
            help_text=gettext("The pack takes its headings and stat columns. New units start as that faction’s."),
        )
        self.full_clean()


def _games_known_to(request: HttpRequest) -> list[Game]:
    """The listed ones, the player's own, and those that they have a roster of."""
    played = keeper_of(request).rosters().values("revision__game")
    own = Game.objects.editable_by(request.user).filter(extends="", current__isnull=False)
    games = Game.objects.public() | Game.objects.open_by_link().filter(pk__in=played, extends="") | own
    return sorted(games, key=lambda game: alphabetical(game.title))


@access.for_players
def new_pack(request: HttpRequest) -> HttpResponse:
    form = NewPackForm(request, request.POST if request.method == "POST" else None, initial=request.GET.dict())
    context = {"title": gettext("New pack"), "form": form, "button": gettext("Make the pack")}
    context["lead"] = gettext("A pack adds your own units and reference cards to a game. It is private at first.")
    if not form.is_valid():
        return render(request, "form_page.html", context)
    game = form.cleaned_data["game"]
    rules = current_rules(game)
    if rules.opens_by_faction and len(rules.factions) > 1:
        form.ask_for_faction()
        context["lead"] = gettext("The units of %(game)s come a faction at a time.") % {"game": game.title}
        if "faction" not in request.POST or not form.is_valid():
            return render(request, "form_page.html", context)
    spend(request, "workshop-game")
    assert isinstance(request.user, User)
    faction = rules.factions.get(form.cleaned_data.get("faction", ""))
    try:
        pack = create_pack(owner=request.user, title=form.cleaned_data["title"], game=game, faction=faction)
    except InputError as error:
        form.add_error(None, str(error))
        return render(request, "form_page.html", context, status=400)
    made = gettext("The pack has the stat columns and headings of %(game)s. Now add a unit or a reference card.")
    messages.success(request, made % {"game": game.title})
    return redirect("workshop:game", pack.slug)
