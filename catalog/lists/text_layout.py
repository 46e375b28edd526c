"""A typed or pasted text goes in; its headers, stated points and other lines come out. No game is needed for this."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from catalog.lists import refusals as refuse
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.names import fold
from catalog.rules.numbers import with_thousands
from catalog.text import clean_line

ORDER = ("name", "notes", "faction", "scenario", "side", "limit")
_MOST_NUMBERED = 10 * MAX_MODELS
HEADERS = ("format", "game", "units", *ORDER)
_HEADER = re.compile(rf"(?:[-*•>]\s*)*\**({'|'.join(HEADERS)})\** ?[:：](?:\*\*)?(.*)", re.IGNORECASE)
_MAY_BE_NO_UNIT = re.compile("force ?:|#", re.IGNORECASE)
_GAME_AFTER_CHATTER = re.compile(r"(.{1,200}?[:.!,]) (game ?:.*)", re.IGNORECASE)
# A hash starts a comment, unless it may number a line, as in `#1 Pikeman`.
HASH_AND_NUMBER = re.compile(r"#(?P<space> ?)(?P<number>\d+)(?P<stop>[.):]?) \S")
_NOISE = re.compile(r"#(?! ?\d+[.):]? \S).*|```\w*|[-=_*—–,;>\s]*")

_TIME = r"\d{1,2}[:.]\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?"
_DATE = r"\d{1,4}[./-]\d\d?[./-]\d{1,4}"
_STAMP = rf"(?:(?:{_DATE}|today|yesterday),? (?:at )?)?{_TIME}(?:,? {_DATE})?"
_SPEAKER = r"(?:<[^<>]{1,40}>|[^:]{1,40}:)(?: |$)"
_CHAT_PREFIX = re.compile(
    rf"[\[(]{_STAMP}[\])] ?(?P<speaker>{_SPEAKER})?|(?=.{{0,25}}:\d\d){_STAMP} (?:- )?{_SPEAKER}|<[^<>]{{1,40}}> ",
    re.IGNORECASE,
)
_BYLINE = re.compile(rf'[^:#"]{{1,40}}?(?: —|,)? \[?(?=.{{0,25}}:\d\d){_STAMP}\]?', re.IGNORECASE)

_AMOUNT = r"\d(?:[\d.,]| (?=\d{3})){0,12}"
_POINTS = re.compile(
    rf"[^\w#]{{0,9}}(?P<label>total(?: points| pts| cost)?|(?:points?|pts)(?: limit)?)?[\s:=*(–-]{{0,9}}"
    rf"(?P<first>{_AMOUNT})(?: ?[^\W\d]{{1,20}})??(?: ?(?:/|of|out of) ?(?P<second>{_AMOUNT}))?"
    r" ?(?P<unit>[^\W\d]{1,20})?\W{0,9}",
    re.IGNORECASE,
)
_POINT_WORDS = ("pt", "pts", "point", "points")

# What is quoted or a note is matched too, so that tildes inside it strike nothing out.
_STRUCK = re.compile(r'"[^"]*"|“[^”]*”|#(?!\d).*|(?P<struck>~~[^~]+~~|(?<!\S)~[^~\s](?:[^~]*[^~\s])?~(?!\w))')
_COUNT_OR_PRICE = re.compile(r"(?:[\W\d_x]|pts?|points?)*", re.IGNORECASE)

_FACTS = re.compile(r"(?P<names>.+) · (?P<size>[^·]+) · (?:Legal|Not legal|Legality not checked)")
_SIZE = re.compile(r"-?[\d.,]+(?: / (?P<limit>[\d.,]+))? (?P<currency>.+)")
_SUMMARY_LINE = re.compile(r"(?:[-*•] )?(?:\*\*((?:\\.|[^\\*])+)\*\*|([^:·“]+(?:“.*?”)?))(: | · |$)(.*)")


@dataclass(frozen=True)
class TextLine:
    """Our Markdown gives a nickname and a note apart from the text, which then lists every option that is taken."""

    number: int
    text: str
    nickname: str = ""
    note: str = ""
    lists_every_option: bool = False
    is_summary: bool = False
    speaker: str = ""


@dataclass
class Layout:
    """`lines` are units, or chatter, or a bare name such as a faction's: only a game can tell which.

    `points` has what lines such as `Total 39/100` state, as a "total", a "limit", or "either".
    `amounts` are lines such as `13 pts`, which may also be the price of a unit beside them.
    """

    headers: dict[str, list[TextLine]] = field(default_factory=dict)
    lines: list[TextLine] = field(default_factory=list)
    points: dict[str, TextLine] = field(default_factory=dict)
    amounts: list[TextLine] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)
    title: str = ""
    struck: list[TextLine] = field(default_factory=list)
    quoted: list[str] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)  # of the lines that are not blank, as far as a list can run
    title_line: int = 1

    @property
    def first_header(self) -> int | None:
        return min((lines[0].number for lines in self.headers.values()), default=None)


def header_in(text: str) -> tuple[str, str] | None:
    found = _HEADER.fullmatch(text)
    if not found or (found[1].lower() == "units" and fold(found[2]) not in ("", "none")):
        return None
    return found[1].lower(), found[2].strip()


def stays_a_line(text: str) -> bool:
    """Whether splitting leaves this text as it is, to be read as a unit."""
    return [line.text for line in split(text).lines] == [text] and not _HEADER.fullmatch(text)


def split(text: str) -> Layout:
    layout, previous = Layout(), TextLine(0, "")
    currency: str | None = None  # known once the line of facts in our Markdown has been met
    for written in lines_of(text):
        if len(layout.numbers) < _MOST_NUMBERED:
            layout.numbers.append(written.number)
        if not written.text:
            continue
        line = _without_struck(layout, written)
        may_be_facts = not (layout.headers or header_in(line.text) or line.text.startswith("# "))
        facts = _FACTS.fullmatch(line.text[:1000]) if may_be_facts else None
        if facts:
            currency = _take_facts(layout, facts, line.number, previous)
        elif currency is not None and not _NOISE.fullmatch(line.text):
            _take_summary_line(layout, line, currency)
        elif not _NOISE.fullmatch(line.text):
            _take_line(layout, line)
        previous = line
        if max(len(layout.lines) + len(layout.problems), len(layout.amounts), len(layout.struck)) > 2 * MAX_MODELS:
            raise InputError(refuse.TOO_MANY_LINES(most=with_thousands(MAX_MODELS)))
    return layout


def lines_of(text: str) -> Iterator[TextLine]:
    """Each line less what a chat program puts around it, which may leave nothing."""
    speaker = ""
    for number, match in enumerate(re.finditer("^.*$", text, re.MULTILINE), 1):
        line = match[0] and clean_line(match[0])
        if not line:
            continue
        if prefix := _CHAT_PREFIX.match(line):
            is_header = prefix["speaker"] and header_in(prefix["speaker"].strip())
            speaker = speaker if is_header else _speaker_in(prefix[0]) or speaker
            line = line[prefix.start("speaker") if is_header else prefix.end() :]
        if line.startswith("```") and not _NOISE.fullmatch(line):
            line = line.strip("` ")
        if _BYLINE.fullmatch(line):
            speaker, line = _speaker_in(line) or speaker, ""
        yield TextLine(number, line, speaker=speaker)


def _without_struck(layout: Layout, line: TextLine) -> TextLine:
    """Less what is `~~struck out~~`. A count or a price that is left with no name goes too."""
    if "~" not in line.text or header_in(line.text):
        return line
    struck = [found[0].strip("~") for found in _STRUCK.finditer(line.text) if found["struck"]]
    if not struck:
        return line
    layout.struck.append(TextLine(line.number, ", ".join(struck)))
    rest = " ".join(_STRUCK.sub(lambda found: "" if found["struck"] else found[0], line.text).split())
    is_left_over = _COUNT_OR_PRICE.fullmatch(rest) and not _COUNT_OR_PRICE.fullmatch("".join(struck))
    return replace(line, text="" if is_left_over else rest.strip(" ,;"))


def _speaker_in(prefix: str) -> str:
    return "".join(re.findall(r"\w+", re.sub(_STAMP, "", prefix, flags=re.IGNORECASE))).casefold()


def _take_line(layout: Layout, line: TextLine) -> None:
    if _take_points(layout, line):
        return
    header, game = header_in(line.text), layout.headers.get("game")
    if not header and not layout.headers and (found := _GAME_AFTER_CHATTER.fullmatch(line.text)):
        layout.lines.append(TextLine(line.number, found[1]))
        header = header_in(found[2])
    # Below the first unit, `Name: …` can only be a unit called Name, or a mistake.
    last = next((each for each in reversed(layout.lines) if not _MAY_BE_NO_UNIT.match(each.text)), None)
    if not header or (game and last and last.number > game[0].number):
        layout.lines.append(line)
        return
    name, value = header
    if name in layout.headers and name != "notes":
        layout.problems.append((line.number, refuse.HEADER_TWICE(header=name.capitalize())))
    elif value or name == "notes":
        layout.headers.setdefault(name, []).append(TextLine(line.number, value))


def _take_points(layout: Layout, line: TextLine) -> bool:
    found = _POINTS.fullmatch(line.text)
    if not found:
        return False
    label, first = (found["label"] or "").lower(), TextLine(line.number, found["first"].rstrip(".,"))
    if not label and (found["unit"] or "").lower() not in (*_POINT_WORDS, *[""] * bool(found["second"])):
        return False
    if found["second"] and not found["second"].strip("0.,"):  # out of 0 means with no limit
        layout.points["total"] = first
    elif found["second"]:
        layout.points.update(total=first, limit=TextLine(line.number, found["second"].rstrip(".,")))
    elif label.startswith("total"):
        layout.points["total"] = first
    elif not label:
        layout.amounts.append(first)
    else:
        layout.points["limit" if label.endswith("limit") else "either"] = first
    return True


def prices_among(amounts: Sequence[TextLine], unit_lines: Collection[int]) -> list[TextLine]:
    """Those that price units: one between two units, or several that each have their unit on the same side."""
    numbers = sorted({*unit_lines, *(amount.number for amount in amounts)})
    below = {number for before, number in pairwise(numbers) if before in unit_lines}
    above = {number for number, after in pairwise(numbers) if after in unit_lines}
    sides = ([amount for amount in amounts if amount.number in side] for side in (below, above))
    prices = max(sides, key=len)
    return prices if len(prices) > 1 else [amount for amount in amounts if amount.number in below & above]


def _unescaped(text: str) -> str:
    return re.sub(r"\\([\\`*_\[\]<>#|~&])", r"\1", text)


def _take_facts(layout: Layout, facts: re.Match[str], number: int, previous: TextLine) -> str:
    """`Game · Faction · Scenario · 39 / 100 pts · Legal`, below the title. Returns the currency."""
    if layout.lines and layout.lines[-1] is previous:
        layout.lines.pop()
    layout.title, layout.title_line = _unescaped(previous.text.removeprefix("## ")), previous.number
    game, *names = _unescaped(facts["names"]).split(" · ")
    layout.headers["game"] = [TextLine(number, game)]
    layout.lines += [TextLine(number, name) for name in names]
    size = _SIZE.fullmatch(_unescaped(facts["size"]))
    if size and size["limit"]:
        layout.points["limit"] = TextLine(number, size["limit"])
    return size["currency"] if size else ""


def _take_summary_line(layout: Layout, line: TextLine, currency: str) -> None:
    """`- **2× Squad “Red”**: 5 figures, Banner · 80 pts · a note`, or a quoted finding or note."""
    found = _SUMMARY_LINE.fullmatch(line.text)
    if line.text.startswith("> "):
        layout.quoted.append(_unescaped(line.text[2:]))
        return
    if not found:
        layout.lines.append(line)
        return
    name, _, nickname = _unescaped(found[1] or found[2]).strip().partition(" “")
    parts = _unescaped(found[4]).split(" · ")
    is_price = re.compile(rf"-?[\d.]+ {re.escape(currency)}").fullmatch
    loadout = parts.pop(0) if found[3] == ": " and not is_price(parts[0]) else ""
    if parts and is_price(parts[0]):
        parts.pop(0)
    if size := re.match(r"(\d+ figures)(?:, |$)", loadout):
        name, loadout = f"{name} ({size[1]})", loadout[size.end() :]
    text = f"{name}: {loadout}" if loadout else name
    nickname, note = nickname.removesuffix("”"), " · ".join(parts)
    layout.lines.append(TextLine(line.number, text, nickname, note, bool(found[1]), is_summary=True))
