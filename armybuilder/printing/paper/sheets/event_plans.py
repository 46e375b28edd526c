"""What the sheets of an event's day hold, as plain data: a table of texts, and result slips."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TableColumn:
    """Numbers stand to the right, with their decimal points in line. The column to look up by `is_bold`."""

    name: str
    is_number: bool = False
    is_bold: bool = False


@dataclass(frozen=True)
class TableSheet:
    title: str
    byline: str
    stage: str
    columns: tuple[TableColumn, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str


@dataclass(frozen=True)
class SlipSide:
    """`detail`, such as the faction, stands small under the name."""

    name: str = ""
    detail: str = ""


@dataclass(frozen=True)
class Slip:
    """`table` is its number alone."""

    table: str
    sides: tuple[SlipSide, ...]


@dataclass(frozen=True)
class SlipSheet:
    title: str
    event: str
    stage: str
    slips: tuple[Slip, ...]
