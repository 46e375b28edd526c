"""What the admin's templates need to know about games."""

from typing import Any

from django import template
from django.http import HttpRequest

from catalog import models as m
from catalog.admin.base import my_games
from catalog.admin.loads import open_loads
from catalog.admin.sites import editing_url
from catalog.content.schema import table_of

register = template.Library()

_LISTS = (
    m.Unit,
    m.Equipment,
    m.Ability,
    m.Keyword,
    m.OptionGroup,
    m.Option,
    m.Limit,
    m.Effect,
    m.Scenario,
    m.Token,
    m.Section,
    m.ReferenceCard,
)


@register.simple_tag
def editable_games(request: HttpRequest) -> list[m.Game]:
    return list(my_games(request))


@register.simple_tag
def game_lists(game: m.Game) -> list[tuple[str, str]]:
    return [
        (
            str(model._meta.verbose_name_plural),
            f"{editing_url(game, f'catalog_{table_of(model)}_changelist')}?game={game.pk}",
        )
        for model in _LISTS
    ]


@register.filter
def has_newer_data(game: m.Game) -> bool:
    return m.BundledGame.objects.filter(slug=game.slug, offered__isnull=False).exists()


@register.filter
def is_editable_by(game: m.Game, user: Any) -> bool:
    return m.Game.objects.editable_by(user).filter(pk=game.pk).exists()


register.simple_tag(editing_url)
register.simple_tag(open_loads)
