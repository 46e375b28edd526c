"""Rules and abilities go in; they come out as strips, with the data's emphasis, small capitals and tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from armybuilder.printing.paper.cards.blocks import LABEL_PT, formerly, gap_at, spelled_out
from armybuilder.printing.paper.datasheets.strips import (
    ASIDE,
    BULLETS,
    LABEL,
    Bond,
    Patch,
    Strip,
    TextColumn,
    band,
    leading_on,
    paragraph,
    side_by_side,
)
from armybuilder.printing.paper.text.marked import CELL_GAP_MM, column_widths, emphasised
from armybuilder.printing.paper.text.spans import BOLD, Span, Style
from catalog.rules import markup
from catalog.rules import presentation as use
from catalog.rules.force import Profile, Stat
from catalog.rules.game_parts import Rule
from catalog.rules.names import lead_in

_A_SENTENCE = 40  # letters
# A list of names takes a line for each, where one line would hold several.
_SHORT_ITEM = re.compile(rf"\n(?= ?[{BULLETS}] ?[^\n.:]{{1,40}}(\n|$))")
_LIST_OF_NAMES = re.compile(r"(\w[^\n.,:;]{1,24}\n)+\w[^\n.,:;]{1,24}")
_NOTHING = ("", "-", "–", "—")


def is_blank(stat: Stat) -> bool:
    return stat.value.strip() in _NOTHING and not stat.usual


def was(stat: Stat) -> str:
    """What stands under a figure that a house rule has changed."""
    return formerly(stat.usual) if stat.is_changed else ""


def name_of(profile: Profile) -> str:
    remarks = [spelled_out(stat) for stat in profile.stats if stat.use == use.REMARK and not is_blank(stat)]
    return f"{profile.name} ({', '.join(remarks)})" if remarks else profile.name


def _spans(text: markup.Paragraph, style: Style) -> list[Span]:
    plain, start, spans = _SHORT_ITEM.sub(" ", text.text), 0, []
    for part, own in emphasised(text, style):
        spans.append((plain[start : start + len(part)], own))
        start += len(part)
    return spans


def spans_of(stat: Stat, style: Style) -> list[Span]:
    """As running text, for a place that can hold no table."""
    spans: list[Span] = []
    for block in markup.blocks_of(spelled_out(stat), stat.marked):
        spans += [("\n", style)] * bool(spans)
        spans += _spans(block, style) if isinstance(block, markup.Paragraph) else [(block.text, style)]
    return spans


def passage(lead: Sequence[Span], text: str, marked: str, style: Style, room: float, indent: float = 0) -> list[Strip]:
    """Its paragraphs follow one another with no gap, so that the gaps are between rules."""
    strips: list[Strip] = []
    spans = list(lead)
    for block in markup.blocks_of(text, marked):
        if isinstance(block, markup.Table):
            strips += leading_on(paragraph(spans, style.pt, room, indent=indent))
            strips += _table(block, style.pt, room)
            spans = []
        else:
            spans += [*_spans(block, style), ("\n", style)]
    return [*strips, *paragraph(spans, style.pt, room, indent=indent)]


def rule_strips(rule: Rule, pt: float, room: float) -> list[Strip]:
    return passage([(lead_in(rule.name) + " ", LABEL._replace(pt=pt))], rule.text, rule.marked, Style(pt), room)


def ability_strips(profile: Profile, pt: float, room: float) -> list[Strip]:
    """Its name, then its short facts on the same line, and then each of its texts."""
    stats = [stat for stat in profile.stats if not is_blank(stat) and stat.use != use.REMARK]
    texts = [stat for stat in stats if _is_sentence(stat)]
    name, body = LABEL._replace(pt=pt), Style(pt)
    # The name of a sole column, such as "Description", says nothing about a sentence. It does about a figure.
    if len(stats) == 1 and (texts or stats[0].use == use.TEXT or len(stats[0].value.split()) > 2):
        return passage([(lead_in(name_of(profile)) + " ", name)], spelled_out(stats[0]), stats[0].marked, body, room)
    facts = fact_spans([stat for stat in stats if stat not in texts], ASIDE if texts else body)
    strips = paragraph([(name_of(profile), name), (" · " if facts else "", ASIDE), *facts], pt, room)
    for place, stat in enumerate(texts):
        strips = leading_on(strips, gap=gap_at(pt), bond=Bond.LOOSE if place else Bond.FIRM)
        strips += passage([(f"{stat.name}: ", Style(pt, BOLD))], spelled_out(stat), stat.marked, body, room)
    return strips


def _is_sentence(stat: Stat) -> bool:
    return len(stat.value) > _A_SENTENCE or stat.value.rstrip().endswith(".")


def fact_spans(stats: Sequence[Stat], style: Style) -> list[Span]:
    spans: list[Span] = []
    for stat in stats:
        spans += [(" · ", style)] * bool(spans)
        spans += [(f"{stat.name}: ", style._replace(face=BOLD))] * bool(stat.name)
        is_list = _LIST_OF_NAMES.fullmatch(stat.value)
        spans += [(", ".join(stat.value.split("\n")), style)] if is_list else spans_of(stat, style)
    return spans


def _table(table: markup.Table, pt: float, room: float) -> Iterator[Strip]:
    style = Style(max(LABEL_PT, pt - 0.5))
    widths = column_widths(table, style._replace(face=BOLD), room)
    if not widths:
        yield from paragraph([(table.text, style)], pt, room)
        return

    def columns(row: markup.Row, style: Style) -> list[TextColumn]:
        cells = enumerate(zip(row, widths, strict=True))
        return [TextColumn(_spans(cell, style), 0.4 + sum(widths[:n]), wide - CELL_GAP_MM) for n, (cell, wide) in cells]

    head = band(columns(table.head, LABEL), pt, room) if table.head else []
    yield from head
    for row in table.rows:
        *lines, last = side_by_side(columns(row, style), pt, gap_at(pt)) or [Strip(0)]
        hairline = Patch("hairline", 0, last.height - gap_at(pt) / 2, room, 0.1)
        for line in (*lines, replace(last, patches=(hairline,), bond=Bond.LOOSE)):
            yield replace(line, head=head[0] if len(head) == 1 else None)
