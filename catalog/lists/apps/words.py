"""The apps' own words, from `words.yaml`: the kinds of line and label, and which game a text suggests."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from catalog.rules.presentation import NameTable

SIGNATURE, FACT, HEADING, GROUP = "signature", "fact", "heading", "group"
NAME, TOTAL, LIMIT, NOTE, ROLE, JOINS, LED, SUMMARY = (
    "name",
    "total",
    "limit",
    "note",
    "role",
    "joins",
    "led",
    "summary",
)
SCENARIO, SIDE, NICKNAME, EXACT, WITHOUT = "scenario", "side", "nickname", "exact", "without"
FORCE_NOTE, FURTHER_LIMIT, CORRECTED = "force-note", "further-limit", "corrected"
NONE = "none"  # as a limit or a faction


@dataclass(frozen=True)
class WrittenWords:
    signature: str
    labels: Mapping[str, str]  # by kind
    is_switch: NameTable
    is_office: NameTable
    enhancement: str
    is_enhancement_group: NameTable
    headings: tuple[str, ...]
    heading_of: NameTable
    tag: str
    is_tagged: NameTable
    banner: Mapping[str, str]
    attached: Mapping[str, str]


@dataclass(frozen=True)
class KnownGame:
    name: str
    systems: tuple[str, ...]  # the ids of the game systems that such a list may be for
    signs: tuple[str, ...]


@dataclass(frozen=True)
class AppWords:
    kind_of_line: NameTable
    kind_of_label: NameTable
    is_host: NameTable
    is_filler: NameTable
    force_prefixes: tuple[str, ...]
    games: tuple[KnownGame, ...]
    written: WrittenWords

    def game_suggested_by(self, text: str) -> KnownGame | None:
        plain = text.casefold().replace("’", "'")
        return next((game for game in self.games if any(sign.casefold() in plain for sign in game.signs)), None)


def _table(kinds: dict[str, list[str]]) -> NameTable:
    return NameTable(tuple((name, kind) for kind, names in kinds.items() for name in names))


def _written(data: Mapping[str, Any], labels: Mapping[str, list[str]]) -> WrittenWords:
    return WrittenWords(
        signature=data["signature"],
        labels={kind: names[0] for kind, names in labels.items()},
        is_switch=_table({"switch": data["switches"]}),
        is_office=_table({"office": data["offices"]}),
        enhancement=data["enhancement"],
        is_enhancement_group=_table({"group": data["enhancement_groups"]}),
        headings=tuple(data["headings"]),
        heading_of=_table(data["headings"]),
        tag=data["tag"],
        is_tagged=_table({"tagged": data["tagged"]}),
        banner=data["banner"],
        attached=data["attached"],
    )


@cache
def app_words() -> AppWords:
    data = yaml.safe_load(files(__package__).joinpath("words.yaml").read_bytes())
    games = (
        KnownGame(game["name"], (game["system"], *game.get("or_later", ())), tuple(game["signs"]))
        for game in data["games"]
    )
    return AppWords(
        kind_of_line=_table(data["lines"]),
        kind_of_label=_table(data["labels"]),
        is_host=_table({"host": data["hosts"]}),
        is_filler=_table({"filler": data["filler"]}),
        force_prefixes=tuple(data["force_prefixes"]),
        games=tuple(games),
        written=_written(data["written"], data["labels"]),
    )
