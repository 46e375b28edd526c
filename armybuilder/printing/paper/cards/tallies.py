"""A Card and its models' numbers go in; boxes to tick come out, arranged to suit the room that they are given."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil

from django.utils.translation import gettext

from armybuilder.printing.paper.cards.blocks import LABEL_PT, LINE_MM
from armybuilder.printing.paper.fonts import lines, width
from armybuilder.printing.paper.job import Card
from catalog.rules.figures import Figure
from catalog.rules.force import Track

BOX_SIZES = (7.5, 6.5, 5.5, 4.8, 4.2)  # each with the gap after it
BOX_GAP = 0.5
_WRITE_IN_MM = 6.5
_LONGEST_NAME = 40
_STRIP_GAP, _GROUP_GAP = 1.3, 2.5
_NARROWEST_RANK, _WIDEST_RANK, _USUAL_RANKS = 5, 10, 5
_MOST_HARM = 30


@dataclass(frozen=True)
class TallyGroup:
    """The figures of one unit, counted from 1, that have alike boxes. An attached model's group has none."""

    label: str
    track: Track
    figures: tuple[int, ...]


@dataclass(frozen=True)
class Mark:
    """A box with its text, a model's number before its boxes, or the place of a further group's `label`."""

    x: float
    width: float
    text: str
    is_box: bool = True
    is_marked: bool = False
    label: int | None = None


@dataclass(frozen=True)
class TallyLine:
    """`label` is the place of the group whose label starts the line."""

    height: float
    marks: tuple[Mark, ...] = ()
    label: int | None = None


def harm_track(figures: Sequence[Figure]) -> Track | None:
    """For a regiment that stands as one piece with no wounds, whose harm is counted upwards."""
    if len(figures) != 1 or figures[0].tracks:
        return None
    return Track(gettext("Damage"), tuple(map(str, range(1, _MOST_HARM + 1))))


def _casualties() -> Track:
    return Track(gettext("Models"), ("",))


def at_its_mark(label: str, track: Track) -> str:
    """The label, and what happens once the marked box is reached."""
    # Translators: what happens when a model's wounds are down to a number, as in "At 4: Move is halved".
    mark = gettext("At %(box)s: %(effect)s") % {"box": track.marked, "effect": track.mark_label}
    return f"{label} · {mark}"


def groups_of(card: Card, *, is_shared: bool) -> list[TallyGroup]:
    """On a card that several models share, a weapon's tracks are left to the roster sheet."""
    is_squad = len(card.figures) > 1
    weapons = tuple(f"{weapon.name} " for weapon in card.unit.weapons)
    holders: dict[Track, dict[int, str]] = {}
    for place, figure in enumerate(card.figures, 1):
        tracks = list(figure.tracks)
        if is_shared or is_squad:
            tracks = [track for track in tracks if not track.name.startswith(weapons)] or [_casualties()]
        for track in tracks:
            holders.setdefault(track, {})[place] = figure.name
    groups: list[TallyGroup] = []
    for track, names in holders.items():
        is_said = track.is_extra and groups and groups[-1].figures == tuple(names)
        groups.append(TallyGroup(_label(track, {} if is_said else names, len(card.figures)), track, tuple(names)))
    for figure in card.attached:
        for place, track in enumerate(figure.tracks or [_casualties()]):
            groups.append(TallyGroup(str(track.name) if place else f"{figure.name} {track.name}", track, ()))
    return groups


def _label(track: Track, holders: dict[int, str], figures: int) -> str:
    names = set(holders.values())
    whose = next(iter(names)) if len(names) == 1 and len(holders) < figures else ""
    label = f"{whose} {track.name}" if 0 < len(whose) <= _LONGEST_NAME else str(track.name)
    return at_its_mark(label, track) if track.marked else label


def labels_of(card: Card) -> list[str]:
    """All that its boxes may need, however many models share the card."""
    groups = (group for is_shared in (False, True) for group in groups_of(card, is_shared=is_shared))
    return list(dict.fromkeys(group.label for group in groups))


def height_of(tally: Sequence[TallyLine]) -> float:
    return sum(line.height for line in tally)


def tally_of(
    card: Card, numbers: Sequence[int], room: float, size: float, *, write_in: bool = False, in_full: bool = False
) -> list[TallyLine]:
    """With `write_in`, each model has one blank box for what it has left. `in_full` keeps weapons' tracks."""
    labels = labels_of(card)
    tally: list[TallyLine] = []
    for group in groups_of(card, is_shared=len(numbers) > 1 and not in_full):
        label_width = width(group.label, LABEL_PT, bold=True) + 1.2
        beside = _rows(card, group, numbers, size, write_in, label_width, room) if label_width < room / 2 else []
        below = _rows(card, group, numbers, size, write_in, 0, room)
        if card.is_datasheet and (joined := _run_on(tally, beside, labels.index(group.label), room)):
            tally[-1] = joined
        elif beside and len(beside) <= len(below) + (len(beside) < 2):
            tally += [
                TallyLine(size, beside[0], labels.index(group.label)),
                *(TallyLine(size, row) for row in beside[1:]),
            ]
        else:
            heading = lines(group.label, LABEL_PT, room, bold=True) * LABEL_PT * LINE_MM + 0.3
            tally += [TallyLine(heading, label=labels.index(group.label)), *(TallyLine(size, row) for row in below)]
    return tally


def _rows(
    card: Card, group: TallyGroup, numbers: Sequence[int], size: float, write_in: bool, indent: float, room: float
) -> list[tuple[Mark, ...]]:
    if card.in_ranks and len(group.track.boxes) == 1 and len(group.figures) > 1:
        return _ranks(len(group.figures), numbers, size, indent, room)
    return _flowed([_strip(group.track, each, size, write_in) for each in _numbers(card, group, numbers)], indent, room)


def _ranks(models: int, numbers: Sequence[int], size: float, indent: float, room: float) -> list[tuple[Mark, ...]]:
    """A block for each regiment, front rank first, so that the last box which is not ticked says how many are left."""
    names = [f"#{number}" for number in numbers] if len(numbers) > 1 else [""]
    lead = max(width(name, LABEL_PT, bold=True) + 0.6 for name in names) if names[0] else 0
    pitch = max(size, width(str(models), LABEL_PT, bold=True) + BOX_GAP + 0.7)
    files = min(_WIDEST_RANK, max(_NARROWEST_RANK, ceil(models / _USUAL_RANKS)))
    files = max(1, min(files, int((room + BOX_GAP - indent - lead) // pitch)))
    block = lead + files * pitch + _GROUP_GAP
    abreast = max(1, int((room + BOX_GAP + _GROUP_GAP - indent) // block))
    rows = []
    for start in range(0, len(names), abreast):
        for first in range(0, models, files):
            row = []
            for place, name in enumerate(names[start : start + abreast]):
                x = indent + place * block
                row += [Mark(x, lead, name, is_box=False)] if name and not first else []
                rank = range(first, min(first + files, models))
                row += [Mark(x + lead + (model - first) * pitch, pitch, str(model + 1)) for model in rank]
            rows.append(tuple(row))
    return rows


def _run_on(tally: Sequence[TallyLine], rows: Sequence[Sequence[Mark]], label: int, room: float) -> TallyLine | None:
    """The last line with a further group beside its own, if both are one line long and there is room."""
    if not (tally and tally[-1].marks and tally[-1].label is not None and len(rows) == 1):
        return None
    last = tally[-1]
    start = last.marks[-1].x + last.marks[-1].width + _GROUP_GAP
    if start + rows[0][-1].x + rows[0][-1].width > room + BOX_GAP:
        return None
    moved = (replace(mark, x=start + mark.x) for mark in rows[0])
    return replace(last, marks=(*last.marks, Mark(start, 0, "", is_box=False, label=label), *moved))


def numbers_only(numbers: Sequence[int], room: float) -> list[TallyLine]:
    """For more models than there is room to give boxes: their numbers, as runs."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    texts = (f"#{run[0]}–{run[-1]}" if len(run) > 1 else f"#{run[0]}" for run in runs)
    strips = [[Mark(0, width(text, LABEL_PT, bold=True), text, is_box=False)] for text in texts]
    return [TallyLine(BOX_SIZES[-1], row) for row in _flowed(strips, 0, room)]


def _numbers(card: Card, group: TallyGroup, numbers: Sequence[int]) -> Iterator[str]:
    """As on the tokens. A lone model's number is stamped on its card."""
    if not group.figures:
        yield ""
    elif len(card.figures) == 1:
        yield from (f"#{number}" for number in numbers) if len(numbers) > 1 else [""]
    elif numbers:
        yield from (f"{number}.{figure}" for number in numbers for figure in group.figures)
    else:
        yield from map(str, group.figures)


def _strip(track: Track, number: str, size: float, write_in: bool) -> list[Mark]:
    def box(text: str, widest: str) -> Mark:
        wide = max(size, width(widest, LABEL_PT, bold=True) + BOX_GAP + 0.7)
        return Mark(0, wide, text, is_marked=bool(text) and text == track.marked)

    if number and len(track.boxes) == 1:
        return [box(number, "8" * len(number))]
    before = [Mark(0, width(number, LABEL_PT, bold=True) + 0.6, number, is_box=False)] if number else []
    if write_in:
        return [*before, Mark(0, _WRITE_IN_MM, "")]
    widest = max(track.boxes, key=len, default="")
    return [*before, *(box(text, widest) for text in track.boxes)]


def _flowed(strips: Sequence[Sequence[Mark]], indent: float, room: float) -> list[tuple[Mark, ...]]:
    """Strips stand in even columns. One breaks only where it is longer than a line."""
    lead = max((strip[0].width for strip in strips if strip and not strip[0].is_box), default=0)
    rows: list[list[Mark]] = [[]]
    x = indent
    for strip in strips:
        widths = [min(mark.width if mark.is_box else lead, room - indent) for mark in strip]
        if rows[-1] and x + sum(widths) > room + BOX_GAP:
            rows.append([])
            x = indent
        for mark, wide in zip(strip, widths, strict=True):
            if rows[-1] and x + wide > room + BOX_GAP:
                rows.append([])
                x = min(indent + lead, room - wide)
            rows[-1].append(Mark(x, wide, mark.text, mark.is_box, mark.is_marked))
            x += wide
        x += _STRIP_GAP * (len(strip) > 1 or lead > 0)
    return [tuple(row) for row in rows if row]
