"""Which tables and fields make up a game's content, and the one form that each value takes in it."""

from dataclasses import dataclass

from django.db import models

from catalog import models as m
from catalog.content.hashing import hash_of, hash_of_tables
from catalog.models.stored import AnyField, fields_of
from catalog.rules.rows import Content, Row

# Each table refers only to earlier ones.
ROW_MODELS: tuple[type[m.GameRow], ...] = (
    *(m.Column, m.Faction, m.Keyword, m.Ability, m.Equipment, m.OptionGroup, m.Option, m.Unit, m.Profile),
    *(m.TrackMark, m.Scenario, m.Side, m.MapFeature, m.Limit, m.Effect, m.Condition, m.Token, m.Section),
    m.ReferenceCard,
)


def table_of(model: type[models.Model]) -> str:
    return model.__name__.lower()


ROW_TABLES = {table_of(model): model for model in ROW_MODELS}
TABLES: dict[str, type[models.Model]] = {"game": m.Game, **ROW_TABLES}


@dataclass(frozen=True)
class Problem:
    table: str
    key: str
    field: str
    message: str


def target_of(field: AnyField) -> str:
    """The table that a field refers to, or nothing. A picture's hash counts as a plain value."""
    model = field.related_model
    return table_of(model) if isinstance(model, type) and model is not m.Picture else ""


def goes_with(table: str) -> dict[str, str]:
    """The fields through which deleting another row deletes this one too, each with that row's table."""
    links = (field for field in fields_of(table).values() if isinstance(field, models.ForeignKey))
    return {link.name: target_of(link) for link in links if link.remote_field.on_delete is models.CASCADE}


def key_of(row: Row) -> str:
    return str(row["key"] if "key" in row else row["slug"])


def label_of(row: Row) -> str:
    return str(row.get("name") or row.get("title") or key_of(row))


def kind_of(table: str) -> str:
    return str(TABLES[table]._meta.verbose_name)


def columns_for(table: str, content: Content) -> list[Row]:
    return [column for column in content["column"] if column["for_weapons"] == (table == "equipment")]


def put_in_order(content: Content) -> Content:
    """Links follow the order of the table that they point to, and stats that of the columns."""
    places = {table: {row["key"]: n for n, row in enumerate(content[table])} for table in ROW_TABLES}
    for table in ROW_TABLES:
        links = {name: places[target_of(f)] for name, f in fields_of(table).items() if f.many_to_many}
        columns = [column["key"] for column in columns_for(table, content)]
        for row in content[table]:
            for name, order in links.items():
                row[name] = sorted(set(row[name]), key=order.__getitem__)
            if "stats" in row:
                row["stats"] = {key: row["stats"][key] for key in columns if row["stats"].get(key)}
    return content


def pictures_in(content: Content) -> set[str]:
    named = [unit["picture"] for unit in content["unit"]] + [row["emblem_picture"] for row in content["faction"]]
    return set(filter(None, named))


def content_hash(content: Content | Row) -> str:
    return hash_of_tables(content) if content.keys() <= TABLES.keys() else hash_of(content)


def with_row(content: Content, table: str, row: Row) -> Content:
    """The content with this row added, or put in place of the one with its key."""
    if table == "game":
        return {**content, table: [row]}
    rows = [row if old["key"] == row["key"] else old for old in content[table]]
    return {**content, table: rows if any(new is row for new in rows) else [*rows, row]}
