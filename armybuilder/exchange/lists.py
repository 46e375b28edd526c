"""A list from outside, in whatever format: the content tells which, and the result is ready to become a Force."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from django.utils.translation import gettext

from armybuilder.exchange import files, json_list, text_list
from armybuilder.exchange import refusals as refuse
from armybuilder.exchange import sentences as say
from armybuilder.exchange.rebuilding import differences, game_to_rebuild_in
from catalog.datasets.presenting import SystemPresentations
from catalog.house.reference_cards import cards_of_roster
from catalog.lists.outcomes import LineOutcome
from catalog.lists.protocol import Exchange
from catalog.models import Game, Revision
from catalog.playtests import PUBLIC, GameScope
from catalog.registry import Ruleset, exchange_of, rules_of
from catalog.revisions import current_revision
from catalog.rules.abilities import Filling
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.force import Force
from catalog.rules.numbers import with_thousands
from catalog.rules.presentation import NOTHING_SAID, Presentation
from catalog.rules.protocol import Ids, Look, Rules
from catalog.rules.reference_cards import ReferenceCard

_MOST_LINES = 20_000  # far more than our own text of the largest roster has
# By what they are needed for. A program may name any other need, and is answered in English.
_NO_RULES = {
    "editing": refuse.NO_RULES_TO_EDIT,
    "comparing": refuse.NO_RULES_TO_COMPARE,
    "spending what is left": refuse.NO_RULES_TO_FILL,
    "a campaign": refuse.NO_RULES_FOR_CAMPAIGN,
}


@dataclass(frozen=True)
class ArmyList:
    """Ours has a revision and choices. Another builder's has only its Force. `remarks` are on how it was read."""

    force: Force
    revision: Revision | None = None
    choices: Choices = Choices()  # noqa: RUF009 (frozen)
    remarks: tuple[str, ...] = ()
    look: Look | None = field(default=None, compare=False)
    system_id: str = field(default="", compare=False)  # of the game that another builder's roster is for
    is_xml: bool = field(default=False, compare=False)
    read_under: Presentation = field(default=NOTHING_SAID, compare=False)  # that system's, when it was read
    outcomes: tuple[LineOutcome, ...] = field(default=(), compare=False)  # of a text's lines

    @cached_property
    def rules(self) -> Rules | None:
        return rules_of(self.revision) if self.revision else None

    @cached_property
    def reference_cards(self) -> tuple[ReferenceCard, ...]:
        return cards_of_roster(self.rules, self.choices, self.force) if self.rules else ()

    @property
    def exchange(self) -> Exchange | None:
        return exchange_of(self.revision) if self.revision else None

    @property
    def ruleset(self) -> Ruleset | None:
        return rules.ruleset if (rules := self.rules) else None

    def own_rules(self, needed_for: str) -> Rules:
        if self.rules is None:
            ours = _NO_RULES.get(needed_for)
            programs = f"This roster is from another builder, and we lack its game's rules for {needed_for}."
            raise InputError(ours() if ours else programs)
        return self.rules

    def own_ruleset(self, needed_for: str) -> Ruleset:
        rules = self.own_rules(needed_for)
        ruleset: Ruleset | None = rules.ruleset
        if ruleset is None:
            raise InputError(f"The data of {rules.title} does not have what is needed for {needed_for}.")
        return ruleset

    def own_filling(self) -> Filling:
        rules = self.own_rules("spending what is left")
        if rules.filling is None:
            raise InputError(refuse.NO_FILLING(game=rules.title))
        return rules.filling

    def own_look(self) -> Look:
        return self.look or self.own_rules("editing").look(self.choices)


def own_list(revision: Revision, choices: Choices) -> ArmyList:
    look = rules_of(revision).look(choices)
    return ArmyList(look.force, revision, choices, look=look)


def read_list(
    data: bytes | str, game: str = "", *, rebuild: bool = False, reach: GameScope = PUBLIC, lenient: bool = False
) -> ArmyList:
    """`game` is for a text that names none. `rebuild` makes another builder's roster one of ours.

    A `lenient` reading of a text goes on without the lines that are doubtful.
    """
    presenter = SystemPresentations()
    found = files.read(data, keeps_saved=rebuild, presenter=presenter)
    army = _list_in(found.content, game, reach, lenient)
    if found.saved is not None:
        army = _rebuilt(army.force, found.saved, game_to_rebuild_in(found.system_id, army.force))
    elif rebuild and not army.revision:
        raise InputError(refuse.NO_CHOICES())
    guess = [say.GUESSED_ENCODING(encoding=found.guess)] if found.guess else []
    army = replace(army, remarks=(*guess, *army.remarks))
    if army.revision:
        return army
    return replace(army, system_id=found.system_id, is_xml=found.is_xml, read_under=presenter(found.system_id))


def _list_in(content: files.Content, game: str, reach: GameScope, lenient: bool) -> ArmyList:
    if isinstance(content, Force):
        return ArmyList(content)
    if isinstance(content, str):
        if content.count("\n") > _MOST_LINES:
            refusal = gettext("A list as text has at most %(most)s lines, blank ones included. Paste one list alone.")
            raise InputError(refusal % {"most": with_thousands(_MOST_LINES)})
        found = text_list.read_with_remarks(content, game, reach, lenient=lenient)
        return replace(_checked(found.revision, found.choices), remarks=found.remarks, outcomes=found.outcomes)
    if content["format"] == json_list.FORCE_FORMAT:
        return ArmyList(json_list.read_force(content))
    revision, choices, remarks = json_list.read_with_remarks(content, reach)
    return replace(_checked(revision, choices), remarks=tuple(remarks))


def _rebuilt(original: Force, saved: Mapping[str, Any], game: Game) -> ArmyList:
    revision = current_revision(game)
    army = _checked(revision, exchange_of(revision).rebuild(saved))
    return replace(army, remarks=tuple(differences(original, army.force)))


def _checked(revision: Revision, choices: Choices) -> ArmyList:
    rules_of(revision).settle(choices, Ids())  # for its refusal of a roster that is too large
    return own_list(revision, choices)
