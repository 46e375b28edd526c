"""The text on and below one unit's row goes in; the unit gains the models and parts that it mentions."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from catalog.lists.apps import sentences as say
from catalog.lists.apps.listed import ListedModels, ListedPart, ListedUnit, Parts
from catalog.lists.apps.mentions import Mention, mentions_in
from catalog.lists.apps.report import Report, shortened
from catalog.lists.apps.vocabulary import key_of, without_loadout
from catalog.rules.names import times

_A_GROUP = " "  # stands for a key where words name a group of options, or the unit itself


class UnitRows:
    """What follows some models belongs to them, until other models are named."""

    def __init__(self, unit: ListedUnit, name: str, parts: Parts, report: Report) -> None:
        self.unit, self._name, self._parts, self._report = unit, name, parts, report
        self._models: ListedModels | None = None
        self._named: ListedModels | None = None  # the last that were named, which `5 with` divides

    def knows_start_of(self, text: str, *, loosely: bool = False) -> bool:
        first = next(iter(self._mentions(text) if loosely else mentions_in(text, self._parts.names)), None)
        if not first:
            return False
        is_its_models = bool(first.count and self._parts.models) and key_of(first.words) == self.unit.key
        return bool(first.key) or first.starts_a_loadout or is_its_models or key_of(first.words) in self._parts.groups

    def _mentions(self, text: str) -> Iterable[Mention]:
        return mentions_in(text, self._parts.names, partial(_guess, self._parts, self.unit.key))

    def take(self, number: int, text: str, *, is_own_row: bool = False, brackets_count: bool = False) -> None:
        """What is in brackets after a name is only a remark if it is unknown, unless `brackets_count`."""
        runs: list[tuple[ListedModels | None, bool, list[ListedPart]]] = [(None, False, [])]
        is_first = True
        for mention in self._mentions(text):
            if mention.starts_a_loadout:
                runs.append((self._divide(number, mention.count or 1), True, []))
            elif self._names_models(mention) and (is_first or is_own_row or mention.count):
                runs.append((self._start_models(number, mention), False, []))
            elif mention.key == _A_GROUP and mention.count and is_first and self._parts.models:
                runs.append((self._start_models(number, replace(mention, key="")), False, []))
            elif mention.key.strip():
                runs[-1][2].append(ListedPart(number, mention.key, mention.words, mention.count, mention.is_loose))
            elif not mention.key and (brackets_count or is_first or not mention.is_bracketed):
                self._doubt(number, mention)
            if mention.key.strip():
                self._report.read(number, times(mention.count or 1, self._parts.names.spellings[mention.key].strip()))
            is_first = False
        self._report.read(number, "")
        for models, is_each, parts in runs:
            self._models = models or self._models
            holder = self._models or self.unit
            holder.parts += _for_all(parts, models.count or 1, is_each=is_each) if models else parts

    def _names_models(self, mention: Mention) -> bool:
        if mention.key not in self._parts.models:
            return False
        name = self._parts.names.spellings[mention.key]
        return not mention.is_loose or _ends_as(mention.words, name) or self._parts.names.misspelt(mention.words) != ""

    def _start_models(self, number: int, mention: Mention) -> ListedModels:
        self._named = ListedModels(number, mention.key, mention.words, mention.count)
        self.unit.models.append(self._named)
        return self._named

    def _divide(self, number: int, count: int) -> ListedModels:
        named = self._named
        if named and (named.count or 1) <= count:
            self._named = None
            return named
        if named and named.count:
            named.count -= count
        models = ListedModels(number, named.key if named else "", named.words if named else self.unit.words, count)
        self.unit.models.append(models)
        return models

    def _doubt(self, number: int, mention: Mention) -> None:
        problem = say.NO_SUCH_PART(unit=self._name, words=shortened(mention.words))
        self._report.doubt(number, problem, mention.words, self._parts.names.nearest(mention.words))


def _for_all(parts: list[ListedPart], models: int, *, is_each: bool) -> list[ListedPart]:
    """On its models' own row a count is for each, unless every count there could be for them all."""
    if not is_each and all(part.count and part.count % models == 0 for part in parts):
        return parts
    return [replace(part, count=(part.count or 1) * models) for part in parts]


def _guess(parts: Parts, unit: str, words: str) -> str:
    """Apps shorten a name by its unit's words, or lengthen it by them."""
    if key_of(words) in parts.groups or key_of(words) == unit:
        return _A_GROUP
    if parts.models and set(key_of(words).split()) < set(unit.split()):  # `Guard`, of `Guard Squad`
        return _A_GROUP
    if (own := " ".join(word for word in key_of(words).split() if word not in unit.split())) in parts.names:
        return own
    found = parts.names.lengthened(words) or parts.names.lengthened(words, ignoring=unit.split())
    gear = [key for key in found or parts.names.shortened(words) if key not in parts.models]
    is_named_as_models = [key for key in found if key in parts.models and _ends_as(words, parts.names.spellings[key])]
    if is_named_as_models:
        return is_named_as_models[0]
    if len({parts.names.spellings[key] for key in gear}) == 1:
        return gear[0]
    if len(found) == 1:
        return found[0]
    return _A_GROUP if not found and parts.groups.lengthened(words) else ""


def _ends_as(words: str, model: str) -> bool:
    """Whether it calls a model by its kind, as `Boss` does of `Netter Boss`, and not by what that one carries."""
    last = key_of(without_loadout(words).split()[-1])
    return last in key_of(without_loadout(model)).split()
