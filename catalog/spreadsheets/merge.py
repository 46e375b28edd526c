"""A spreadsheet's rows laid over a game's content. What it leaves out stays, and all its errors come at once."""

from collections.abc import Callable

from django.db import transaction

from catalog.content.allowance import refuse_excess, refuse_many_rows
from catalog.content.diff import Change, empty_content
from catalog.content.planning import Plan, changes_with_settings, plan_import, with_tables
from catalog.content.tables import read_content, write_content
from catalog.content.undoing import warn_of_undoing
from catalog.models import Game
from catalog.revisions import lock, publish_unless_held
from catalog.rules.errors import InputError
from catalog.rules.names import listed
from catalog.rules.rows import Content
from catalog.spreadsheets.card_columns import with_one_column_a_field
from catalog.spreadsheets.draft import ContentDraft
from catalog.spreadsheets.import_warnings import likely_slips
from catalog.spreadsheets.layout import EXAMPLE, SHEETS, blank_game, is_example
from catalog.spreadsheets.named_rows import NamedRows
from catalog.spreadsheets.reading import Sheet, read_sheets
from catalog.spreadsheets.rule_rows import RuleRows
from catalog.spreadsheets.settings import Settings
from catalog.spreadsheets.unit_conditions import set_conditions_of_units
from catalog.spreadsheets.when import read_when

NOTE = "Imported from a spreadsheet."
_ATTEMPTS = 3


def import_units(
    game: Game, data: bytes, *, remark: Callable[[str], object], author: str = "", dry_run: bool = False
) -> list[Change]:
    """`remark` hears of each column and row that is passed over, or that may be a slip.

    Only the writing holds a lock. If somebody edited the game meanwhile, the sheets are laid over it again.
    """
    sheets = read_sheets(data)
    is_draft, ends_draft = _draft_setting(sheets, game.slug)
    for attempt in range(_ATTEMPTS):
        game = Game.objects.get(pk=game.pk)
        before = read_content(game)
        content = _merged(before, sheets, (lambda _: None) if attempt else remark, game)
        found, site_settings = changes_with_settings(game, before, content, is_draft=is_draft, ends_draft=ends_draft)
        if not attempt:
            warn_of_undoing(before, content, remark)
        if dry_run or not found or _write_if_unchanged(game, before, content, author, site_settings):
            return found
    raise InputError("Somebody kept editing this game during the import, so nothing was imported. Try again.")


def _draft_setting(sheets: list[Sheet], slug: str) -> tuple[bool, bool]:
    """Whether this game's own Game sheet says yes to Draft, and whether it says no."""
    settings = next((Settings(sheet) for sheet in sheets if sheet.table == "game"), None)
    if settings is None or settings.values.get("slug", slug) != slug:
        return False, False
    return settings.is_draft, settings.ends_draft


@transaction.atomic
def _write_if_unchanged(
    game: Game, before: Content, content: Content, author: str, site_settings: dict[str, bool]
) -> bool:
    game = lock(game)
    if read_content(game) != before:
        return False
    Game.objects.filter(pk=game.pk).update(**site_settings)
    write_content(game, content, before)
    publish_unless_held(game, author=author, note=NOTE)
    return True


class GameWorkbook:
    """A workbook whose Game sheet names the game that it makes, or that it is laid over."""

    def __init__(self, data: bytes) -> None:
        self._sheets = read_sheets(data)
        sheet = next((sheet for sheet in self._sheets if sheet.table == "game"), None)
        if sheet is None:
            raise InputError(
                "This workbook has no Game sheet, so it names no game. Add the template's Game sheet, "
                "or import it as a spreadsheet into a game that is already there."
            )
        self._settings = Settings(sheet)
        self.slug = self._settings.slug()

    def plan(self, remark: Callable[[str], object]) -> Plan:
        game = Game.objects.filter(slug=self.slug).first()
        before = read_content(with_tables(game)) if game else empty_content()
        content = _merged(before if game else blank_game(self.slug), self._sheets, remark, game)
        warn_of_undoing(before, content, remark)
        settings = self._settings
        return plan_import(content, is_draft=settings.is_draft, before=before, ends_draft=settings.ends_draft)


def _merged(before: Content, sheets: list[Sheet], remark: Callable[[str], object], game: Game | None) -> Content:
    if game and game.in_workshop:
        refuse_many_rows(sum(len(sheet.rows) for sheet in sheets if sheet.table != "game"))
    draft = ContentDraft(before, remark)
    for sheet in sheets:
        for each in sheet.remarks:
            remark(each)
        if sheet.table == "game":
            Settings(sheet).merge(draft)
        elif sheet.table == "referencecard":
            NamedRows(with_one_column_a_field(sheet), draft).merge()
        else:
            (RuleRows if sheet.table in ("limit", "effect") else NamedRows)(sheet, draft).merge()
        draft.declared[sheet.table] = len(draft.content[sheet.table])
    _set_conditions_of_options(draft)
    set_conditions_of_units(draft)
    refuse_excess(game, draft.content)
    content = draft.finished()
    for slip in likely_slips(before, draft, {sheet.table for sheet in sheets}):
        remark(slip)
    if titles := [SHEETS[sheet.table] for sheet in sheets if any(is_example(cells) for _, cells in sheet.rows)]:
        remark(f"Passed over the example rows, which start with “{EXAMPLE.strip()}”, on {listed(titles)}.")
    return content


def _set_conditions_of_options(draft: ContentDraft) -> None:
    """These come last, since they may name any option or unit."""
    for (table, key), entry in list(draft.entries.items()):
        if table == "option" and "when" in entry.cells:
            with draft.reading(entry, "when"):
                draft.set_conditions(table, key, read_when(entry.cells["when"], draft.names), entry)
