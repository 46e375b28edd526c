"""Any game's `Rules`, with house rules laid over them."""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from cachetools import LRUCache

from catalog.house.dressing import Dresser
from catalog.house.filling import HouseFilling
from catalog.house.keys import OWN_UNIT, games_own, has_house_rules, is_house_key, pack_key, pack_of, with_house_lines
from catalog.house.looks import HouseLook
from catalog.house.packs import PackLook, own_choices
from catalog.house.shapes import Shape, shape_of
from catalog.lists.protocol import Exchange
from catalog.rules.abilities import Attacks, Filling, Reference, Scenarios, UnitList
from catalog.rules.choices import Choices, Selection
from catalog.rules.errors import MAX_MODELS, Conflict, InputError
from catalog.rules.force import Force, ForceUnit, Profile
from catalog.rules.house_lines import PackUse, refuse_too_much
from catalog.rules.protocol import OPTION_CHANGED, UNIT_UNKNOWN, Ids, Intent, Look, Rules
from catalog.rules.sentences import TOO_MANY_MODELS
from catalog.rules.setup_choices import SetupAnswer, SetupChoice
from catalog.rules.starts import Start
from catalog.rules.terms import Terms

_ARMOURIES_SEEN = 4
_shapes: LRUCache[Hashable, Shape] = LRUCache(256)
_shapes_lock = threading.Lock()


def _shape_of_faction(
    game: Rules, edition: Callable[[], Hashable], exchange: Callable[[], Exchange], faction: str
) -> Shape:
    faction = faction if game.opens_by_faction else ""
    key = edition(), faction
    with _shapes_lock:
        found = _shapes.get(key)
    if found is None:
        try:
            units = exchange().deck(Choices(faction=faction)).units
        except InputError:  # an update took the faction away, and its rosters must still open
            units = ()
        columns = game.reference.columns if game.reference else ()
        found = shape_of(units, columns)
        if units and not columns and len(found.weapons) < 2:
            found = shape_of(units, on_offer=_weapons_on_offer(game, faction, units))
        with _shapes_lock:
            _shapes[key] = found
    return found


def _weapons_on_offer(game: Rules, faction: str, units: Sequence[ForceUnit]) -> list[Profile]:
    """To a few of its units, since in some games they come unarmed, or with no missile."""
    look = game.look(game.start(Choices(faction=faction)))
    keys = [unit.key for unit in units if unit.is_unit][:_ARMOURIES_SEEN]
    return [weapon for key in keys for weapon, _ in look.armoury(key).weapons]


class HouseRules:
    """`edition` differs wherever the game's units may. `open_packs` leaves out a pack that is gone."""

    def __init__(
        self,
        game: Rules,
        edition: Callable[[], Hashable],
        exchange: Callable[[], Exchange],
        open_packs: Callable[[Sequence[PackUse]], dict[str, Rules]],
    ) -> None:
        self.game, self._open_packs = game, open_packs
        self._shapes = partial(_shape_of_faction, game, edition, exchange)
        self._packs: dict[tuple[PackUse, ...], dict[str, Rules]] = {(): {}}
        self._last_look: tuple[Choices, Look] | None = None
        self.slug, self.title, self.revision = game.slug, game.title, game.revision
        self.summary, self.credits, self.theme = game.summary, game.credits, game.theme
        self.currency, self.sizes, self.factions = game.currency, game.sizes, game.factions
        self.one_faction, self.has_forces, self.has_effects = game.one_faction, game.has_forces, game.has_effects
        self.has_datasheets, self.opens_by_faction = game.has_datasheets, game.opens_by_faction

    def __getattr__(self, name: str) -> Any:
        """Programs written before there were house rules were given the engine's own class."""
        return getattr(vars(self)["game"], name)

    @property
    def scenarios(self) -> Scenarios | None:
        return self.game.scenarios

    @property
    def attacks(self) -> Attacks | None:
        return self.game.attacks

    @property
    def filling(self) -> Filling | None:
        return HouseFilling(self.game.filling, self.game, self.evaluate) if self.game.filling else None

    @property
    def reference(self) -> Reference | None:
        return self.game.reference

    @property
    def unit_list(self) -> UnitList | None:
        return self.game.unit_list

    @property
    def ruleset(self) -> Any:
        return self.game.ruleset

    def packs(self, choices: Choices) -> dict[str, Rules]:
        """Those that it has turned on and that can be opened, by slug."""
        uses = choices.packs
        if uses not in self._packs:
            opened = self._open_packs(uses)
            self._packs[uses] = {use.slug: opened[use.slug] for use in uses if use.slug in opened}
        return self._packs[uses]

    def shape(self, faction: str) -> Shape:
        """The headings and tables of that faction's units. A community game's take a second, the first time."""
        return self._shapes(faction)

    def starts(self) -> list[Start]:
        return self.game.starts()

    def terms(self, choices: Choices) -> Terms:
        return self.game.terms(choices)

    def start(self, choices: Choices) -> Choices:
        return with_house_lines(self.game.start(games_own(choices)), choices)

    def look(self, choices: Choices) -> Look:
        """An edit counts its roster's models, and then looks at the very same choices."""
        if not has_house_rules(choices):
            return self.game.look(choices)
        if self._last_look is None or self._last_look[0] is not choices:
            self._last_look = choices, self._house_look(choices)
        return self._last_look[1]

    def _house_look(self, choices: Choices) -> Look:
        games = self.game.look(games_own(choices))
        columns = self.reference.columns if self.reference else ()
        dresser = Dresser(games.force, columns, cache(partial(self._shapes, choices.faction)))
        packs = {slug: PackLook(pack, self.game, choices, dresser) for slug, pack in self.packs(choices).items()}
        return HouseLook(self.game, choices, games, packs, dresser)

    def evaluate(self, choices: Choices) -> Force:
        return self.look(choices).force if has_house_rules(choices) else self.game.evaluate(choices)

    def apply(self, choices: Choices, intent: Intent, ids: Ids) -> tuple[Choices, str]:
        chosen = next((each for each in choices.selections if each.line == intent.line), None)
        key = intent.key if intent.verb == "add" else chosen.key if chosen else ""
        if not is_house_key(key):
            after, name = self.game.apply(games_own(choices), intent, ids)
            after = with_house_lines(after, choices)
        elif intent.verb == "move" and chosen:
            after, name = self._moved(choices, chosen, intent.target), self.name_of(chosen)
        else:
            after, name = self._in_pack(choices, pack_of(key)[0], intent, ids)
        self._refuse_too_many(after)
        return after, name

    def _moved(self, choices: Choices, chosen: Selection, force: int) -> Choices:
        if force not in (each.line for each in choices.forces):
            raise Conflict(OPTION_CHANGED)
        lines = (replace(each, force=force) if each is chosen else each for each in choices.selections)
        return replace(choices, selections=tuple(lines))

    def _in_pack(self, choices: Choices, slug: str, intent: Intent, ids: Ids) -> tuple[Choices, str]:
        """The pack's engine knows no forces, so a new unit is shown only those of its lines that are in its own."""
        if (pack := self.packs(choices).get(slug)) is None:
            raise Conflict(UNIT_UNKNOWN)
        own, force = own_choices(choices, slug), 0
        if intent.verb == "add":
            forces = [each.line for each in choices.forces]
            force = intent.target if intent.target in forces else max(forces, default=0)
            near = (replace(each, force=0) for each in own.selections if each.force == force)
            own, intent = replace(own, selections=tuple(near)), replace(intent, key=pack_of(intent.key)[1])
        after, name = pack.apply(own, intent, ids)
        made = {
            each.line: replace(each, key=pack_key(slug, each.key), force=each.force or force, label=pack.name_of(each))
            for each in after.selections
        }
        lines = [made.pop(each.line, each) for each in choices.selections]
        return replace(choices, selections=(*lines, *made.values())), name

    def settle(self, choices: Choices, ids: Ids) -> Choices:
        settled = with_house_lines(self.game.settle(games_own(choices), ids), choices)
        self._refuse_too_many(settled)
        return settled

    def _refuse_too_many(self, choices: Choices) -> None:
        """Each engine has counted its own lines alone."""
        refuse_too_much(house for each in choices.selections if (house := each.changes.house))
        if any(is_house_key(each.key) for each in choices.selections):
            for slug, pack in self.packs(choices).items():
                pack.settle(own_choices(choices, slug), Ids())
            copies = sum(each.count for each in choices.selections if is_house_key(each.key))
            if copies > MAX_MODELS or self.evaluate(choices).models > MAX_MODELS:
                raise InputError(TOO_MANY_MODELS(most=MAX_MODELS))

    def sized(self, choices: Choices) -> Choices:
        return with_house_lines(self.game.sized(games_own(choices)), choices)

    def setup_choices(self) -> tuple[SetupChoice, ...]:
        return self.game.setup_choices()

    def with_setup(self, choices: Choices, answers: Sequence[SetupAnswer], ids: Ids) -> Choices:
        # The engine sees no house line, and must not give a new line the id of one.
        ids.lines_made = max([ids.lines_made, *(each.line for each in choices.selections)])
        return with_house_lines(self.game.with_setup(games_own(choices), answers, ids), choices)

    def name_of(self, selection: Selection) -> str:
        house = selection.changes.house
        if selection.key == OWN_UNIT and house and house.unit:
            return house.unit.name
        return selection.label or selection.key if is_house_key(selection.key) else self.game.name_of(selection)

    def stacks(self, choices: Choices, selection: Selection) -> bool:
        return is_house_key(selection.key) or self.game.stacks(games_own(choices), selection)

    def usual(self, key: str) -> Selection | None:
        return None if is_house_key(key) else self.game.usual(key)

    def as_seen(self, choices: Choices) -> Choices:
        return with_house_lines(self.game.as_seen(games_own(choices)), choices)

    def skipped(self, choices: Choices, written_under: Rules) -> tuple[str, ...]:
        return self.game.skipped(games_own(choices), written_under)

    def currencies(self, choices: Choices) -> Mapping[str, str]:
        return self.game.currencies(choices)
