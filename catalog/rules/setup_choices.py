"""The choices that set a roster up, which an organiser may make for everybody.

They go by names, since each faction's data may have its own ids for the same choice.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class SetupChoice:
    """One of `answers` on the set-up line called `line`, or with none a switch."""

    line: str
    name: str
    answers: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return " · ".join(dict.fromkeys((self.line, self.name)))


@dataclass(frozen=True)
class SetupAnswer:
    """`answer` is the name of an option, or whether a switch is on."""

    line: str
    name: str
    answer: str | bool

    @property
    def choice(self) -> SetupChoice:
        return SetupChoice(self.line, self.name)
