"""The Game sheet, which has a row for each setting."""

import re

from django.utils.text import slugify

from catalog.campaign_labels import MOST_LABELS
from catalog.models import Game
from catalog.models.stored import fields_of
from catalog.rules.errors import InputError
from catalog.rules.names import fold, nearest
from catalog.rules.rows import Row
from catalog.spreadsheets.cells import Unreadable
from catalog.spreadsheets.draft import ContentDraft, SheetRow
from catalog.spreadsheets.layout import fields_by_title
from catalog.spreadsheets.reading import Sheet
from catalog.spreadsheets.sheets import PAGES
from catalog.spreadsheets.values import read_plain

_IDENTITY = ("slug", "title", "other_names")


class _Places(SheetRow):
    def at(self, field: str) -> str:
        return self.labels.get(field, f"{self.place}, {field}")


class Settings:
    def __init__(self, sheet: Sheet) -> None:
        self.values: Row = {}
        self.errors: list[str] = []
        self.entry = _Places(sheet.where.removesuffix(", "), {}, {})
        titles = [fold(title) for title in sheet.header[1]]
        first = next(index for index, title in enumerate(titles) if title.startswith("setting"))
        second = titles.index("value") if "value" in titles else first + 1
        for number, cells in sheet.rows:
            setting, text = cells[first], "".join(cells[second : second + 1]) and cells[second]
            try:
                self._read(setting, text, f"{sheet.where}row {number}")
            except InputError as error:
                column = "Value" if fold(setting) in fields_by_title("game") else "Setting"
                self.errors.append(f"{sheet.where}row {number}, column {column}: {error}")
        self.is_draft = bool(self.values.pop("draft", False))
        self.ends_draft = bool(self.entry.cells.get("draft")) and not self.is_draft  # a blank cell changes nothing

    def _read(self, setting: str, text: str, place: str) -> None:
        name = fields_by_title("game").get(fold(setting))
        if not name and text:
            hint = nearest(setting, (heading.title for heading in PAGES["game"].headings))
            raise InputError(f"a game has no setting called “{setting[:80]}”. {hint}")
        if not name:
            return
        if name in self.entry.cells:
            raise InputError("this setting is there twice. Keep one.")
        self.entry.cells[name], self.entry.labels[name] = text, f"{place}, column Value"
        if isinstance(text, Unreadable):
            raise InputError(text)
        if name == "sizes":
            text = re.sub(r", |\n", "; ", text)
        elif name in MOST_LABELS:
            text = re.sub(r", ?|\n", "; ", text)
        elif name in ("advances", "injuries"):
            text = text.replace("\n", "; ")
        if text or name not in ("slug", "title"):
            field = Game._meta.get_field("draft") if name == "draft" else fields_of("game")[name]
            currency = self.values.get("currency", "")
            self.values[name] = read_plain(field, text.lower() if name == "slug" else text, currency)

    def slug(self) -> str:
        slug = self.values.get("slug") or slugify(self.values.get("title", ""))[:50].strip("-")
        if not slug:
            raise InputError(*self.errors or [f"{self.entry.at('title')}: give the game a title and a slug."])
        return str(slug)

    def merge(self, draft: ContentDraft) -> None:
        for error in self.errors:
            draft.refuse(error)
        game, values = draft.content["game"][0], dict(self.values)
        if values.get("slug", game["slug"]) != game["slug"]:
            draft.remark(f"The Game sheet is that of {values['slug']}. {game['title']} keeps its own title and slug.")
            values = {name: value for name, value in values.items() if name not in _IDENTITY}
        if any(self.entry.cells.values()):  # a sheet that was never filled in clears nothing
            game.update(values)
        if not game["title"] and not self.entry.cells.get("title"):
            draft.refuse(f"{self.entry.at('title')}: give the game a title.")
        draft.entries["game", game["slug"]] = self.entry
