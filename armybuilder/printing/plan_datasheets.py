"""A community game's units go in; their cards come out, alike in form, and joined to their leaders if asked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from django.utils.translation import gettext

from armybuilder.printing.paper.cards.blocks import is_prose
from armybuilder.printing.paper.cards.loadouts import brief_loadout
from armybuilder.printing.paper.cards.tallies import harm_track
from armybuilder.printing.paper.datasheets.anatomy import details_of
from armybuilder.printing.paper.datasheets.stat_lines import is_text, widest_of
from armybuilder.printing.paper.datasheets.weapons import widest_rows
from armybuilder.printing.paper.job import Card
from armybuilder.printing.plan_glossary import Glossary, has_datasheet
from armybuilder.printing.plan_profiles import carried_in, corrections_of, counted_name, merged_lines
from armybuilder.printing.plan_roster import shown_cost
from catalog.rosterfile.arranging import shown_profiles
from catalog.rules import presentation as use
from catalog.rules.figures import Figure, figures_of
from catalog.rules.force import Force, ForceUnit, Profile, Stat
from catalog.rules.game_parts import Faction
from catalog.rules.house_marks import price_change, with_marked_names
from catalog.rules.names import times
from catalog.rules.numbers import ZERO, show
from catalog.rules.teams import titled_by_players

_LONGEST_KEYWORDS = 100  # letters. A column that holds more is one of sentences
_Numbered = tuple[ForceUnit, range]


def datasheets_of(force: Force, wounds: str, *, joined: bool) -> Iterator[tuple[Card, range]]:
    """Each with the numbers of the units that it is for, and last the glossary."""
    deck = _Datasheets(force, wounds)
    lines = [(unit, numbers) for unit, numbers in force.numbered_units() if has_datasheet(unit)]
    hosts = {unit.line for unit, _ in lines if unit.is_unit and not unit.joins} if joined else set()
    for unit, numbers in lines:
        if unit.joins and unit.joins in hosts:
            continue
        leaders = [line for line in lines if line[0].joins == unit.line] if unit.line and unit.line in hosts else []
        if leaders:
            yield deck.joined(unit, leaders), numbers[:1]
            numbers = numbers[1:]
        if numbers or not leaders:
            yield deck.card(unit), numbers
    if entries := deck.glossary.as_unit():
        yield Card(replace(entries, weapons=_with_uses(entries.weapons)), is_datasheet=True), range(0)


def faction_worn_by(unit: ForceUnit, force: Force) -> Faction:
    """A hireling wears the colours of whoever hired it."""
    return unit.faction if unit.is_unit and unit.faction.name else force.faction


def _with_uses(profiles: Sequence[Profile]) -> tuple[Profile, ...]:
    """A list that an older release exported gives none."""

    def guess(kind: str) -> str:
        return use.ABILITY if is_prose([each for each in profiles if each.kind == kind]) else use.FIGURES

    return tuple(each if each.use else replace(each, use=guess(each.kind)) for each in profiles)


def _less_cost(line: Profile, cost: Decimal | None) -> Profile:
    """The header has it."""
    said = ("cost", show(cost)) if cost else None
    return replace(
        line, stats=tuple(stat for stat in line.stats if stat.is_changed or (stat.name.casefold(), stat.value) != said)
    )


def _less_changes(line: Profile) -> Profile:
    return replace(line, stats=tuple(stat for stat in line.stats if not stat.is_changed))


def _counted(profiles: Sequence[Profile], unit: ForceUnit) -> tuple[Profile, ...]:
    carried = carried_in(unit.picks)
    return tuple(replace(p, name=counted_name(p, carried)) if p.use == use.WEAPON else p for p in profiles)


class _Datasheets:
    def __init__(self, force: Force, wounds: str) -> None:
        self.force, self.wounds, self.glossary = force, wounds, Glossary(force)
        # One long value of a player's must not change the form of every other card.
        lines = [_less_changes(line) for unit in force.units for line in unit.profiles]
        self.widest = widest_of(lines)
        self.widest_weapons = widest_rows([row for unit in force.units for row in unit.weapons])
        self.wordy = {(line.kind, stat.name) for line in lines for stat in line.stats if is_text(stat)}
        stats = ((row.kind, stat) for unit in force.units for row in unit.weapons for stat in row.stats)
        self.wordy |= {
            (kind, s.name) for kind, s in stats if s.use == use.KEYWORDS and len(s.value) > _LONGEST_KEYWORDS
        }

    def _as_in_deck(self, profile: Profile) -> Profile:
        """A column that is too long for its usual place on one card is text on all of them."""
        wordy = [s for s in profile.stats if s.use in ("", use.KEYWORDS) and (profile.kind, s.name) in self.wordy]
        if not wordy:
            return profile
        return replace(profile, stats=tuple(replace(s, use=use.TEXT) if s in wordy else s for s in profile.stats))

    def card(self, unit: ForceUnit) -> Card:
        unit = with_marked_names(unit)
        lines = tuple(_less_cost(self._as_in_deck(line), unit.cost) for line in unit.profiles)
        own = self.glossary.taken_from(replace(titled_by_players(unit, self.force), profiles=lines))
        weapons = tuple(map(self._as_in_deck, _with_uses(own.weapons)))
        shown = replace(
            own,
            profiles=merged_lines(lines),
            weapons=_counted(weapons, unit),
            cost=shown_cost(unit, self.force),
            role="" if self.force.presentation.category_use(unit.role) == use.HIDDEN else unit.role,
            faction=faction_worn_by(unit, self.force),
            count=1,
            line=0,
            joins=0,
            detachment="",
            leader="",
            attached_to="",
        )
        figures, in_ranks = figures_of(unit, self.force, self.wounds), self.force.presentation.style == use.REGIMENTS
        if in_ranks and (harm := harm_track(figures)):
            figures = (replace(figures[0], tracks=(harm,)),)
        return Card(
            shown,
            self.force.currency,
            figures=figures,
            is_datasheet=True,
            loadout=" · ".join(filter(None, [*corrections_of(unit), brief_loadout(unit)])),
            widest=self.widest,
            in_ranks=in_ranks,
            members=(unit.name,) if shown.name != unit.name else (),
            widest_weapons=tuple(row for row in self.widest_weapons if any(row.kind == w.kind for w in weapons)),
        )

    def joined(self, unit: ForceUnit, leaders: Sequence[_Numbered]) -> Card:
        """The unit's card with all that its leaders' cards have, each thing marked as whose it is."""
        host, led_by = self.card(unit), [self.card(leader) for leader, _ in leaders]
        cards, members = [*led_by, host], [*(leader for leader, _ in leaders), replace(unit, count=1)]
        profiles = [*host.unit.weapons, *(each for card in led_by for each in _marked_as_its_own(card))]
        costs = [member.total for member in members if member.total]
        together = replace(
            host.unit,
            name=" + ".join([unit.title, *(times(leader.count, leader.title) for leader, _ in leaders)]),
            nickname="",
            note="\n".join(member.note for member in members if member.note),
            cost=sum(costs, ZERO) if costs else None,
            usual_cost=None,
            house_mark="\n".join(_whose_mark(each, self.force.currency) for each in members if each.house_mark),
            other_costs=_summed_costs(members),
            profiles=tuple(line for card in cards for line in _lines_with_badges(card.unit)),
            badges=(),
            weapons=self._in_order(profiles),
        )
        attached = (_numbered(card, number) for card, (_, own) in zip(led_by, leaders, strict=True) for number in own)
        return replace(
            host,
            unit=together,
            loadout="\n".join(filter(None, (_whose_loadout(card, host) for card in cards))),
            attached=tuple(figure for figures in attached for figure in figures),
            members=tuple(name for member in members for name in (member.name, member.title, member.nickname) if name),
        )

    def _in_order(self, profiles: Sequence[Profile]) -> tuple[Profile, ...]:
        """Ranged weapons stand above melee, whoever has them."""
        weapons = [each for each in profiles if each.use == use.WEAPON]
        order = [(each.kind, each.name) for each in shown_profiles(weapons, self.force.presentation)]
        weapons.sort(key=lambda each: order.index((each.kind, each.name)))
        return tuple(dict.fromkeys([*weapons, *profiles]))


def _whose_loadout(card: Card, host: Card) -> str:
    return card.loadout if card is host or not card.loadout else f"{card.unit.title}: {card.loadout}"


def _whose_mark(unit: ForceUnit, currency: str) -> str:
    return " · ".join(filter(None, [f"{unit.title}: {unit.house_mark}", price_change(unit, currency)]))


def _summed_costs(members: Sequence[ForceUnit]) -> tuple[tuple[str, Decimal], ...]:
    totals: dict[str, Decimal] = {}
    for member in members:
        for name, value in member.other_costs:
            totals[name] = totals.get(name, ZERO) + value * member.count
    return tuple(totals.items())


def _lines_with_badges(unit: ForceUnit) -> list[Profile]:
    """A leader's badge is not its unit's, so it stands on the leader's own line."""
    badges = tuple(replace(badge, use=use.BADGE) for badge in unit.badges)
    if not unit.profiles:
        return [Profile(unit.name, badges, use=use.STATS)] if badges else []
    return [replace(line, stats=(*line.stats, *badges)) if line.use != use.PART else line for line in unit.profiles]


def _marked_as_its_own(card: Card) -> Iterator[Profile]:
    """A leader's weapons bear its name, and all else stands under it."""
    leader = card.unit

    def entry(name: str, text: str, marked: str = "") -> Profile:
        return Profile(name, (Stat("", text, use=use.TEXT, marked=marked),), leader.title, use.ABILITY)

    for profile in leader.weapons:
        if profile.use in (use.WEAPON, use.FIGURES):
            yield replace(profile, stats=(*profile.stats, Stat("", leader.nickname or leader.name, use=use.REMARK)))
        elif profile.use != use.DETAIL:
            yield replace(profile, heading=leader.title, use=use.ABILITY)
    yield from (entry(rule.name, rule.text, rule.marked) for rule in leader.rules if rule.text)
    if named := [rule.name for rule in leader.rules if not rule.text]:
        yield entry(gettext("Rules"), ", ".join(named))
    if leader.keywords:
        yield entry(gettext("Keywords"), ", ".join(leader.keywords))
    if details := list(details_of(card)):
        yield Profile(gettext("Details"), tuple(details), leader.title, use.ABILITY)


def _numbered(card: Card, number: int) -> Iterator[Figure]:
    """With the numbers that their tokens bear."""
    for place, figure in enumerate(card.figures, 1):
        mark = f"{number}.{place}" if len(card.figures) > 1 else f"#{number}"
        yield replace(figure, name=f"{figure.name} {mark}")
