"""A game's content as it is kept: compressed, and brought up to today's format whenever it is read.

A new field or table needs only a default, which stands for what older content meant. So a default never changes.
"""

import json
import zlib
from decimal import Decimal
from functools import cache
from typing import Any, TypeAlias

from django.apps import apps
from django.db import models

from catalog.models.base import GameRow
from catalog.rules.numbers import show
from catalog.rules.rows import Content, Row
from catalog.text import clean_line, clean_text

AnyField: TypeAlias = "models.Field[Any, Any]"

_NOT_CONTENT = {"id", "game", "position", "draft", "hold_edits", "held_authors", "editors", "current"}
_NOT_CONTENT |= {"system_id", "source", "data_set", "presentation"}
_NOT_CONTENT |= {"in_workshop", "owner", "is_listed", "withdrawn_at", "taken_down_at"}


@cache
def fields_of(table: str) -> dict[str, AnyField]:
    meta = apps.get_model("catalog", table)._meta
    fields: list[AnyField] = [*meta.concrete_fields, *meta.many_to_many]
    return {field.name: field for field in fields if field.name not in _NOT_CONTENT}


def plain(field: AnyField, value: Any) -> Any:
    if value is None:
        return None
    if isinstance(field, models.DecimalField):
        return show(Decimal(value))
    if isinstance(field, models.TextField):
        return clean_text(value)
    return clean_line(value) if isinstance(field, models.CharField) else value


def blank_row(table: str) -> Row:
    return {name: [] if f.many_to_many else plain(f, f.get_default()) for name, f in fields_of(table).items()}


def up_to_date(stored: Content) -> Content:
    """The one way up, for revisions, bundled offers and game files: what they lack takes its default."""
    content = dict(stored)
    if "listing" in content:
        return content  # a community game's, which has files in place of tables
    row_models = [model for model in apps.get_app_config("catalog").get_models() if issubclass(model, GameRow)]
    for table in ("game", *(model.__name__.lower() for model in row_models)):
        names = fields_of(table).keys()
        content[table] = [row if names <= row.keys() else blank_row(table) | row for row in stored.get(table, ())]
    return content


class ContentField(models.BinaryField):  # type: ignore[type-arg]
    """Plain content in Python and in backups, and compressed JSON in the database."""

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Content | None:
        return None if value is None else up_to_date(json.loads(zlib.decompress(value)))

    def get_prep_value(self, value: Any) -> bytes | None:
        return None if value is None else zlib.compress(json.dumps(value, separators=(",", ":")).encode())

    def value_to_string(self, obj: models.Model) -> Any:
        return self.value_from_object(obj)
