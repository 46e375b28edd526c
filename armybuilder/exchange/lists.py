"""A list from outside, in whatever format: the content tells which, and the result is ready to become a Force."""

from dataclasses import dataclass, replace

from armybuilder.exchange import files, json_list, text_list
from catalog.models import Revision
from catalog.revisions import ruleset_of
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.evaluate import evaluate, refuse_too_many_models
from catalog.rules.force import Force
from catalog.rules.ruleset import Ruleset


@dataclass(frozen=True)
class ArmyList:
    """Ours has a revision and choices. Another builder's has only its Force. `remarks` are on how it was read."""

    force: Force
    revision: Revision | None = None
    choices: Choices = Choices()  # noqa: RUF009 (frozen)
    remarks: tuple[str, ...] = ()

    @property
    def ruleset(self) -> Ruleset | None:
        return ruleset_of(self.revision) if self.revision else None

    def own_ruleset(self, needed_for: str) -> Ruleset:
        if self.revision is None:
            raise InputError(f"This roster is from another builder, and we lack its game's rules for {needed_for}.")
        return ruleset_of(self.revision)


def own_list(revision: Revision, choices: Choices) -> ArmyList:
    return ArmyList(evaluate(ruleset_of(revision), choices), revision, choices)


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
    refuse_too_many_models(ruleset_of(revision), choices.selections)
    return own_list(revision, choices)
