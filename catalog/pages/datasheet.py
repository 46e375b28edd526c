"""A community game's unit goes in; its parts come out, in the order in which every page shows them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from django.utils.html import format_html
from django.utils.safestring import SafeString

from catalog.pages.marked_text import block_text, joined
from catalog.pages.stat_grid import in_words, is_figure, stat_grid
from catalog.pages.stat_table import named, stat_tables
from catalog.rules import presentation as use
from catalog.rules.force import ForceUnit, Profile, Stat
from catalog.rules.game_parts import Rule
from catalog.rules.house_marks import is_by_house, marked_name
from catalog.rules.names import lead_in

_LONGEST_UNFOLDED = 500  # letters of a rule


@dataclass(frozen=True)
class Passage:
    """An ability or a rule. `body` begins with its name."""

    name: str
    body: SafeString
    is_folded: bool = False
    aliases: tuple[str, ...] = ()
    is_linked: bool = True

    @property
    def names(self) -> str:
        """Those by which other texts refer to it, one to a line."""
        return "\n".join((self.name, *self.aliases)) if self.is_linked else ""


@dataclass(frozen=True)
class Datasheet:
    details: list[tuple[str, str]]
    tables: list[SafeString]
    abilities: list[tuple[str, list[Passage]]]
    rules: list[Passage]


def datasheet(unit: ForceUnit) -> Datasheet | None:
    """None where the unit's profiles have no uses, as in an authored game."""
    if not any(profile.use for profile in (*unit.profiles, *unit.weapons)):
        return None

    def used_as(*uses: str) -> list[Profile]:
        return [_as_named(profile) for profile in unit.weapons if profile.use in uses]

    tabled = groupby(used_as(use.WEAPON, use.FIGURES, ""), key=lambda profile: profile.heading)
    told = groupby(used_as(use.ABILITY), key=lambda profile: profile.heading)
    rules = [*map(_passage, used_as(use.RULE)), *map(passage_of, unit.rules)]
    return Datasheet(
        details=list(dict.fromkeys(detail for profile in used_as(use.DETAIL) for detail in _details(profile))),
        tables=[stat_tables(tuple(profiles), heading) for heading, profiles in tabled],
        abilities=[(heading, list(map(_passage, profiles))) for heading, profiles in told],
        rules=sorted(rules, key=lambda rule: rule.is_folded),
    )


def _as_named(profile: Profile) -> Profile:
    return replace(profile, name=marked_name(profile)) if profile.is_added else profile


def _details(profile: Profile) -> Iterator[tuple[str, str]]:
    """Pairs of a label and a value. A profile with no values says all in its name."""
    stats = [stat for stat in profile.stats if stat.value]
    yield from ((stat.name, in_words(stat)) for stat in stats)
    if not stats:
        yield profile.heading, profile.name


def passage_of(rule: Rule | Profile) -> Passage:
    if isinstance(rule, Profile):
        return _passage(rule)
    name = marked_name(rule)
    body = block_text(rule.text, rule.marked, lead_in(name) if rule.text else name)
    is_folded = bool(rule.text) and not rule.is_added and (rule.is_core or len(rule.text) > _LONGEST_UNFOLDED)
    return Passage(name, body, is_folded, rule.aliases, rule.is_linked and bool(rule.text))


def _passage(profile: Profile) -> Passage:
    stats = [stat for stat in profile.stats if stat.use != use.REMARK and in_words(stat).strip("-–— ")]
    name = named(profile)
    is_long = sum(len(stat.value) for stat in stats) > _LONGEST_UNFOLDED
    is_folded = profile.use == use.RULE and bool(stats) and (profile.is_core or is_long) and not is_by_house(profile)
    if len(stats) == 1 and not is_figure(stats[0]):
        return Passage(name, block_text(in_words(stats[0]), stats[0].marked, lead_in(name)), is_folded)
    figures = Profile("", tuple(filter(is_figure, stats)), use=profile.use)
    texts = [_labelled(stat) for stat in stats if not is_figure(stat)]
    grid = format_html('<span class="stats">{}</span>', stat_grid(figures)) if figures.stats else ""
    return Passage(name, joined([block_text("", lead=name), grid, *texts]), is_folded, is_linked=bool(stats))


def _labelled(stat: Stat) -> SafeString:
    return format_html('<div class="part">{}</div>', block_text(in_words(stat), stat.marked, stat.name))
