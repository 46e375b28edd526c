"""What each operation of a modifier makes of a number or a text."""

import re
from collections.abc import Iterable
from decimal import Decimal

from catalog.engines.community.logic import Modifier, number_in
from catalog.rules.errors import MAX_RULE_LENGTH
from catalog.rules.numbers import show

Applied = tuple[Modifier, int]
# Repeats multiply, so results are held to a size that still prints.
_CEILING = Decimal(10**12)
_MOST_POWERS = 64
_NUMBER = re.compile(r"(?:(?<![\w.])-)?\d+(?:\.\d+)?")


def changed_number(value: Decimal, applied: Iterable[Applied]) -> Decimal:
    for modifier, times in applied:
        if (amount := number_in(modifier.value)) is not None:
            try:
                value = max(-_CEILING, min(_calculated(modifier.operation, value, amount, times), _CEILING))
            except ArithmeticError:  # such as a division by 0, which changes nothing
                continue
    return value


def _calculated(operation: str, value: Decimal, amount: Decimal, times: int) -> Decimal:
    powers = min(times, _MOST_POWERS)
    match operation:
        case "set":
            return amount
        case "increment":
            return value + amount * times
        case "decrement":
            return value - amount * times
        case "triangular":
            return value + amount * times * (times + 1) / 2
        case "multiply" | "exponent":
            return value * amount**powers
        case "divide":
            return round(value / amount**powers, 8)
        case "modulo":
            return value % amount
        case "power":
            return value ** (amount**powers)
        case "floor":
            return max(value, amount)
        case "ceil":
            return min(value, amount)
    # Each further copy goes one step further, and the value is the mean, so that the copies add up to the series.
    match operation:
        case "cumulative-add":
            return value + amount * (times - 1) / 2
        case "cumulative-multiply" | "cumulative-power":
            return value * sum((amount**step for step in range(1, powers)), Decimal(1)) / powers
    return value


def changed_text(text: str, applied: Iterable[Applied]) -> str:
    for modifier, times in applied:
        operation, value = modifier.operation, modifier.value
        if operation == "set":
            text = value
        elif operation in ("append", "prepend"):
            added = [value] * min(times, MAX_RULE_LENGTH // (len(value) + len(modifier.join) + 1) + 1)
            parts = [text, *added] if operation == "append" else [*added, text]
            text = modifier.join.join(filter(None, parts))
        elif operation == "replace":
            text = _replaced(text, modifier)
        else:
            text = _with_number_changed(text, modifier, times)
        text = text[:MAX_RULE_LENGTH]
    return text


def _chosen(found: list[re.Match[str]], position: int) -> list[re.Match[str]]:
    """A position counts from 1, or from the end if it is negative. With none, all are meant."""
    if not position:
        return found
    return [found[position - (position > 0)]] if abs(position) <= len(found) else []


def _replaced(text: str, modifier: Modifier) -> str:
    if not modifier.search:
        return text or modifier.value
    for match in reversed(_chosen(list(re.finditer(re.escape(modifier.search), text)), modifier.position)):
        text = (text[: match.start()] + modifier.value + text[match.end() :])[:MAX_RULE_LENGTH]
    return text


def _with_number_changed(text: str, modifier: Modifier, times: int) -> str:
    for match in _chosen(list(_NUMBER.finditer(text)), modifier.position or 1):
        before, number = text[: match.start()], changed_number(Decimal(match[0]), [(modifier, times)])
        text = (before.removesuffix("+") if number < 0 else before) + show(round(number, 4)) + text[match.end() :]
    return text
