"""An authored game behind the `ListBuilder` protocol."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from catalog.engines.authored.evaluate import refuse_too_many_models
from catalog.engines.authored.listed.equipping import Outfitter
from catalog.engines.authored.listed.lexicon import TERMS, AuthoredLexicon, is_called, names_of
from catalog.engines.authored.ruleset import Ruleset
from catalog.engines.authored.tree import Node, resolve
from catalog.lists.apps import sentences as say
from catalog.lists.apps.listed import Carried, ListedArmy, ListedUnit, Stated
from catalog.lists.apps.report import Report, shortened
from catalog.lists.apps.vocabulary import Vocabulary
from catalog.rules.choices import Choices, Selection


class AuthoredListBuilder:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._lexicons: dict[str, AuthoredLexicon] = {}

    def unit_keys(self, faction: str) -> Collection[str]:
        return Vocabulary.of(name for unit in self._ruleset.units_of(faction) for name in names_of(unit)).spellings

    def lexicon(self, faction: str) -> AuthoredLexicon:
        if faction not in self._lexicons:
            self._lexicons[faction] = AuthoredLexicon(self._ruleset, faction)
        return self._lexicons[faction]

    def build(self, army: ListedArmy, report: Report) -> Choices:
        selections: list[Selection] = []
        for listed in army.units:
            if listed.key == TERMS:
                self._take_terms(listed, army)
            for selection in self._selections(listed, self.lexicon(army.faction), report):
                listed.lines.append(len(selections) + 1)
                selections.append(replace(selection, line=listed.lines[-1], nickname=listed.nickname, note=listed.note))
        refuse_too_many_models(self._ruleset, tuple(selections))
        return Choices(faction=army.faction, limit=army.limit, selections=tuple(selections))

    def _take_terms(self, listed: ListedUnit, army: ListedArmy) -> None:
        """Those that have no label are stated as if they had."""
        for part in listed.parts:
            if not army.scenario and any(is_called(each, part.key) for each in self._ruleset.scenarios.values()):
                army.scenario = Stated(part.number, part.words)
            else:
                army.side = Stated(part.number, part.words)

    def _selections(self, listed: ListedUnit, lexicon: AuthoredLexicon, report: Report) -> Iterator[Selection]:
        if group := lexicon.group_called(listed.key):
            for part in listed.parts:
                pick = next(each for each in group.options if is_called(each, part.key))
                as_a_line = ListedUnit(part.number, part.key, part.words, part.count)
                yield Outfitter(pick, as_a_line, report).selection()
        elif listed.is_loose:  # a unit that the list may not mean is asked about
            problem = say.NO_SUCH_NAME(words=shortened(listed.words))
            report.unread(listed.number)
            report.doubt(listed.number, problem, listed.words, lexicon.units.nearest(listed.words))
        elif listed.exact:
            yield lexicon.entry_called(listed.key).usual(listed.count or 1)
        elif listed.key != TERMS:
            yield Outfitter(lexicon.entry_called(listed.key), listed, report).selection()

    def outline(self, choices: Choices) -> dict[int, Carried]:
        return {node.selection.line: _carried(node) for node in resolve(choices.selections, self._ruleset.pickable)}


def _carried(node: Node, groups: tuple[str, ...] = ()) -> Carried:
    entry = node.entry
    parts = (
        _carried(child, tuple(group.name for group in entry.groups if child.entry in group.options))
        for child in node.children
    )
    return Carried(entry.name, node.count, tuple(parts), entry.is_model, groups=groups, cost=entry.cost)
