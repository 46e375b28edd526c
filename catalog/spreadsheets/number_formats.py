"""A number and its cell's format go in; the text that a spreadsheet shows for it comes out."""

import operator
import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from catalog.rules.numbers import show

_LONGEST_FORMAT = 255
_TOKEN = re.compile(
    r"""
    "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | \[\$(?P<currency>[^\]-]*)[^\]]*\]
    | \[(?P<test>[<>]=?|<>|=)(?P<bound>-?\d+(?:\.\d+)?)\]
    | (?P<unseen>\[[^\]]*\] | [_*].)
    | (?P<fraction>(?:[#0]+\\?\ +)?[#0?]+/(?:[#?]+|[1-9]\d*))
    | (?P<digits>(?i:general) | @ | \.?[#0?][#0?,.]*(?:[Ee][+-]0+)?)
    | (?P<plain>.)
    """,
    re.VERBOSE,
)
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne}

_Section = list[re.Match[str]]


def shown(number: Decimal, number_format: str) -> str:
    """A format that only rounds or groups digits hides nothing, so the whole number is given."""
    section, keeps_sign = _section_for(number, number_format[:_LONGEST_FORMAT])
    is_percent = any(token["plain"] == "%" for token in section)
    scaled = number * 100 if is_percent else number
    has_text = any(_literal(token).strip() for token in section if token["plain"] != "%")
    if not has_text and not any(token["fraction"] for token in section):
        return show(scaled) + "%" * is_percent
    figures = [token for token in section if token["digits"] or token["fraction"]]
    if len(figures) > 1:
        return _spread(abs(scaled), section)
    text = "".join(_figure(abs(scaled), token) if token in figures else _literal(token) for token in section)
    return ("-" if number < 0 and keeps_sign and figures else "") + text.strip()


def _section_for(number: Decimal, number_format: str) -> tuple[_Section, bool]:
    """Sections are for positive, negative and zero, unless they carry tests. A negative one writes its own sign."""
    sections: list[_Section] = [[]]
    for token in _TOKEN.finditer(number_format):
        if token["plain"] == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if any(token["test"] for section in sections for token in section):
        return next((section for section in sections if _applies(section, number)), []), True
    if number < 0 and len(sections) > 1:
        return sections[1], False
    return sections[2 if not number and len(sections) > 2 else 0], True


def _applies(section: _Section, number: Decimal) -> bool:
    return all(_TESTS[token["test"]](number, Decimal(token["bound"])) for token in section if token["test"])


def _literal(token: re.Match[str]) -> str:
    return token["quoted"] or token["escaped"] or token["currency"] or token["plain"] or ""


def _figure(number: Decimal, token: re.Match[str]) -> str:
    if token["fraction"]:
        return _fraction(number, token["fraction"])
    pattern = token["digits"]
    if not re.fullmatch(r"[#0?,.]+", pattern):
        return show(number)
    number /= 1000 ** (len(pattern) - len(pattern.rstrip(",")))
    whole_pattern, _, decimals_pattern = pattern.rstrip(",").partition(".")
    whole, _, decimals = _rounded(number, len(decimals_pattern)).partition(".")
    whole = whole.lstrip("0").zfill(whole_pattern.count("0"))
    decimals = decimals.ljust(decimals_pattern.count("0"), "0")
    return f"{whole}.{decimals}" if decimals else whole


def _rounded(number: Decimal, places: int) -> str:
    return show(number.scaleb(places).to_integral_value(ROUND_HALF_UP).scaleb(-places))


def _fraction(number: Decimal, pattern: str) -> str:
    below = pattern.partition("/")[2]
    if below.isdigit():
        denominator = int(below)
    else:
        denominator = Fraction(number).limit_denominator(10 ** len(below) - 1).denominator
    numerator = int(_rounded(number * denominator, 0))
    whole, rest = divmod(numerator, denominator) if " " in pattern else (0, numerator)
    if not rest:
        return str(whole)
    return f"{whole or ''} {rest}/{denominator}".strip()


def _spread(number: Decimal, section: _Section) -> str:
    """Text between digits, as in `0"D"0`: the digits fill their places from the right."""
    digits, parts = _rounded(number, 0), []
    first = next(token for token in section if token["digits"] or token["fraction"])
    for token in reversed(section):
        if pattern := token["digits"] or token["fraction"]:
            kept = 0 if token is first else max(0, len(digits) - len(pattern))
            parts.append(digits[kept:].zfill(pattern.count("0")))
            digits = digits[:kept]
        else:
            parts.append(_literal(token))
    return "".join(reversed(parts)).strip()
