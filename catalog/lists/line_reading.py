"""What both engines' readers of typed lines do alike: parse a line, and hand on the items that the game knows."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

from catalog.lists import chat
from catalog.lists import sentences as say
from catalog.lists.doubts import offering
from catalog.lists.grammar import plain
from catalog.lists.items import Item, Vocabulary
from catalog.lists.outcomes import LineReport
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.messages import english
from catalog.rules.names import closest, times


class ItemReader(ABC):
    """All of a `LineReader` that needs no more of a game than its names."""

    def __init__(self) -> None:
        self.faction = ""
        self.limit: Decimal | None = None
        self._reports: list[tuple[int, LineReport]] = []  # each with the place of its line's first unit

    @property
    @abstractmethod
    def units_read(self) -> int: ...

    @abstractmethod
    def _names(self) -> Vocabulary:
        """What may stand on the next line. Raises if that cannot be known yet."""

    @abstractmethod
    def _take(self, text: str, report: LineReport) -> None: ...

    @abstractmethod
    def _take_units(self, units: Sequence[Item], bullet: str, report: LineReport) -> None:
        """Some may be unknown. If it raises, the reader is left as it was."""

    @abstractmethod
    def compare_prices(self, finished: Choices) -> None: ...

    def take(self, text: str, report: LineReport | None = None) -> None:
        report, place = report or LineReport(), self.units_read
        self._take(text, report)
        self._reports.append((place, report))

    def _take_first_that_reads(self, ways: Sequence[list[Item]], text: str, bullet: str, report: LineReport) -> None:
        for units in ways[:-1]:
            with suppress(InputError):
                self._take_units(units, bullet, report)
                return
        last = ways[-1][-1]
        is_unclear = last.known and chat.is_note_like_options(last.note) and f"#{last.note}" in text
        has_options = is_unclear and self._names().within(last.name).spellings.names
        self._take_units(ways[-1], bullet, report)
        if has_options:
            report.remarks.append(say.NOTE_LIKE_OPTIONS(number=report.number, note=last.note[:60], unit=last.known))

    def resembles_a_unit(self, text: str) -> bool:
        try:
            return chat.resembles_a_unit(text, self._names())
        except InputError:
            return chat.has_a_count(text)

    def names_a_unit(self, text: str) -> bool:
        try:
            return chat.names_a_unit(text, self._names())
        except InputError:
            return False

    def remarks(self, finished: Choices) -> list[tuple[int, str]]:
        """For programs that were written before there were reports."""
        self.compare_prices(finished)
        return [
            (place, english(remark).removeprefix(f"Line {report.number}").lstrip(": "))
            for place, report in self._reports
            for remark in dict.fromkeys(report.remarks)
        ]


def described(item: Item, *, is_option: bool = False) -> str:
    """What an item was read as, in the notation and the game's own names."""
    if item.is_dropped:
        return f"no {item.known}"
    text = times(item.count, item.known)
    if item.nickname:
        text += f" “{item.nickname}”"
    if item.size and not is_option:
        text += f" ({item.size} models)" if item.size > 1 else " (1 model)"
    if not item.options:
        return text
    options = ", ".join(described(option, is_option=True) for option in item.options)
    return f"{text} [{options}]" if is_option else f"{text}: {options}"


def option_as_unit(option: Item, unit: str) -> InputError:
    return InputError(say.OPTION_AS_UNIT(option=option.known, unit=unit))


def neither_unit_nor_model(item: Item, unit: str, models: Sequence[str], names: Vocabulary) -> InputError:
    """For a bullet below a unit that has these `models`."""
    cause = say.NEITHER_UNIT_NOR_MODEL(name=item.name[:100], unit=unit, model=models[0])
    return offering(cause, item.name, [plain(name) for name in closest(item.name, [*models, *names.spellings.names])])
