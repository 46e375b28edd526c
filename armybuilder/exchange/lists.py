"""A list from outside, in whatever format: the content tells which, and the result is ready to become a Force."""

from dataclasses import dataclass, field, replace

from armybuilder.exchange import files, json_list, text_list
from catalog.models import Revision
from catalog.opening import rules_of
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.force import Force
from catalog.rules.protocol import Ids, Look, Rules
from catalog.rules.ruleset import Ruleset


@dataclass(frozen=True)
class ArmyList:
    """Ours has a revision and choices. Another builder's has only its Force. `remarks` are on how it was read."""

    force: Force
    revision: Revision | None = None
    choices: Choices = Choices()  # noqa: RUF009 (frozen)
    remarks: tuple[str, ...] = ()
    look: Look | None = field(default=None, compare=False)

    @property
    def rules(self) -> Rules | None:
        return rules_of(self.revision) if self.revision else None

    @property
    def ruleset(self) -> Ruleset | None:
        """Where its game has one: scenarios, odds and fill need it."""
        return rules.ruleset if (rules := self.rules) else None

    def own_rules(self, needed_for: str) -> Rules:
        if self.revision is None:
            raise InputError(f"This roster is from another builder, and we lack its game's rules for {needed_for}.")
        return rules_of(self.revision)

    def own_ruleset(self, needed_for: str) -> Ruleset:
        rules = self.own_rules(needed_for)
        if rules.ruleset is None:
            raise InputError(f"The data of {rules.title} does not have what is needed for {needed_for}.")
        return rules.ruleset

    def own_look(self) -> Look:
        return self.look or self.own_rules("editing").look(self.choices)


def own_list(revision: Revision, choices: Choices) -> ArmyList:
    look = rules_of(revision).look(choices)
    return ArmyList(look.force, revision, choices, look=look)


def read_list(data: bytes, game: str = "") -> ArmyList:
    """`game` is for a text that names none."""
    content = files.content_of(data)
    if isinstance(content, Force):
        return ArmyList(content)
    if isinstance(content, str):
        found = text_list.read_with_remarks(content, game)
        return replace(_checked(found.revision, found.choices), remarks=found.remarks)
    if content["format"] == json_list.FORCE_FORMAT:
        return ArmyList(json_list.read_force(content))
    return _checked(*json_list.read(content))


def _checked(revision: Revision, choices: Choices) -> ArmyList:
    rules_of(revision).settle(choices, Ids())  # for its refusal of a roster that is too large
    return own_list(revision, choices)
