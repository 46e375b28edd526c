"""What chats and forums do to a pasted text. Each takes the text and seeded dice."""

import re

_BULLET = re.compile(r"(?m)^(\s*)[•-] ")


def _each_line(text, change):
    return "\n".join(map(change, text.splitlines())) + "\n"


def indentation_lost(text, dice):
    return _each_line(text, str.strip)


def bullets_changed(text, dice):
    return _BULLET.sub(rf"\1{dice.choice('*-◦·▪')} ", text)


def bullets_lost(text, dice):
    return _BULLET.sub(r"\1", text)


def smart_quotes(text, dice):
    """Quotes within a player's own words are left, since to change those is to change the words."""
    return _each_line(text, lambda line: re.sub(r' "([\w ]+)"(?= \(| \[|:|$)', r" “\1”", line, count=1))


def hard_spaces(text, dice):
    return re.sub(" ", lambda _: dice.choice(" \u00a0"), text)


def blank_lines_lost(text, dice):
    return re.sub(r"\n+", "\n", text)


def longer_title(text, dice):
    return "For the club night\nsecond try\n" + text


def talk(text, dice):
    above = dice.choice(["Here is what I am bringing:", "any thoughts?", "Hi all, my list for Saturday"])
    below = dice.choice(["What would you change?", "thanks!", "Warlord", "See you there"])
    gap = dice.choice(["\n", "\n\n"])
    return gap.join([above, text.strip(), below]) + "\n"


def fenced(text, dice):
    return f"```{dice.choice(['', 'text'])}\n{text}```\n"


def quoted(text, dice):
    return _each_line(text, lambda line: f"> {line}")


def spoken(text, dice):
    return dice.choice(["Sam — Today at 18:04\n", "[18:04] Sam: ", "[12/03/2026, 18:04] Sam: "]) + text


def carriage_returns(text, dice):
    return text.replace("\n", "\r\n")


# In an order in which they can happen.
MANGLINGS = (
    *(indentation_lost, bullets_changed, bullets_lost, smart_quotes, hard_spaces, blank_lines_lost),
    *(longer_title, fenced, talk, quoted, spoken, carriage_returns),
)


def mangled(text, dice):
    chosen = dice.sample(MANGLINGS, dice.randint(1, 4))
    for mangle in (each for each in MANGLINGS if each in chosen):
        text = mangle(text, dice)
    return text


def line_dropped(text, dice):
    lines = text.splitlines()
    del lines[dice.choice([place for place, line in enumerate(lines) if line])]
    return "\n".join(lines) + "\n"


def end_cut_off(text, dice):
    """Anywhere in its latter half, even within a word."""
    return text[: dice.randrange(len(text) // 2, len(text))]
