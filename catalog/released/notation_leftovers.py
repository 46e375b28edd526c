"""The released functions of the authored games' own parser, now that every game has the one grammar."""

from collections.abc import Callable, Sequence

from catalog.engines.authored.line_reader import AuthoredLineReader
from catalog.engines.authored.ruleset import Ruleset
from catalog.engines.authored.vocabulary import EntryNames
from catalog.lists import chat
from catalog.lists import sentences as say
from catalog.lists.chat import has_a_count, without_numbering
from catalog.lists.doubts import offering
from catalog.lists.grammar import pieces_of
from catalog.lists.items import Spellings
from catalog.rules.choices import Choices, Selection

__all__ = ["has_a_count", "pieces_of", "without_numbering"]


def read_units(ruleset: Ruleset, line: str, faction: str = "") -> list[Selection]:
    reader = AuthoredLineReader(ruleset)
    reader.faction = faction
    reader.take(line)
    return list(reader.finish(Choices(), names_units=True).selections)


def resembles_a_unit(ruleset: Ruleset, line: str) -> bool:
    return chat.resembles_a_unit(line, EntryNames(ruleset))


def names_a_unit(ruleset: Ruleset, piece: str) -> bool:
    return chat.names_a_unit(piece, EntryNames(ruleset))


def counts_one_of(known: Sequence[str], line: str) -> bool:
    return any(mention.place == 0 for mention in chat.mentions_in(line, Spellings(known)))


def shield_names(ruleset: Ruleset, text: str) -> str:
    return EntryNames(ruleset).spellings.shield(text)


def refuse_a_bare_number(text: str, is_known: Callable[[str], bool]) -> None:
    name, _, number = text.strip().rpartition(" ")
    if name and number.isdecimal() and is_known(name):
        counted = f"{number}x {name}"
        raise offering(say.UNCLEAR_NUMBER(words=text[:100]), text, [counted], say.IF_A_COUNT(counted=counted))
