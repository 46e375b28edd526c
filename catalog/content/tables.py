"""Content out of the catalog's tables, and into them."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db import connection, models

from catalog.content.schema import ROW_TABLES, put_in_order, target_of
from catalog.content.snapshots import snapshot
from catalog.models import Game, GameRow
from catalog.models.stored import AnyField, fields_of, plain
from catalog.rules.rows import Content, Row


def _through(field: AnyField) -> tuple[Any, str, str]:
    assert isinstance(field, models.ManyToManyField)
    return field.remote_field.through, field.m2m_field_name(), field.m2m_reverse_field_name()


@snapshot()
def read_content(game: Game) -> Content:
    saved = Game.objects.values(*fields_of("game")).get(pk=game.pk)
    content: Content = {"game": [{name: plain(field, saved[name]) for name, field in fields_of("game").items()}]}
    keys: dict[str, dict[int, str]] = {}
    for table, model in ROW_TABLES.items():
        records = _records(model, game)
        keys[table] = {record["id"]: record["key"] for record in records}
        rows: list[Row] = [{} for _ in records]
        for name, field in fields_of(table).items() if records else ():
            if field.many_to_many:
                links = _read_links(field, game, keys[target_of(field)])
                values = [links.get(record["id"], []) for record in records]
            elif target := target_of(field):
                values = [keys[target].get(record[field.attname]) for record in records]
            else:
                values = [plain(field, record[field.attname]) for record in records]
            for row, value in zip(rows, values, strict=True):
                row[name] = value
        content[table] = rows
    return put_in_order(content)


def _records(model: type[GameRow], game: Game) -> list[dict[str, Any]]:
    """Every edit reads all the tables, and the ORM took far longer to write these queries than they take to run."""
    sql = f"SELECT * FROM {model._meta.db_table} WHERE game_id = %s ORDER BY position NULLS LAST, id"
    return [vars(record) for record in model.objects.raw(sql, [game.pk])]


def _read_links(field: AnyField, game: Game, keys: Mapping[int, str]) -> dict[int, Any]:
    through, source, target = _through(field)
    sources = f"SELECT id FROM {field.model._meta.db_table} WHERE game_id = %s"
    sql = f"SELECT {source}_id, {target}_id FROM {through._meta.db_table} WHERE {source}_id IN ({sources})"
    links = defaultdict(list)
    with connection.cursor() as cursor:
        cursor.execute(sql, [game.pk])
        for source_id, target_id in cursor.fetchall():
            links[source_id].append(keys[target_id])
    return links


def row_of(table: str, instance: models.Model, links: Mapping[str, list[str]]) -> Row:
    """The row that an unsaved instance would become, with `links` for its many-to-many fields."""
    row: Row = {}
    for name, field in fields_of(table).items():
        if field.many_to_many:
            row[name] = links.get(name, [])
        elif target_of(field):
            row[name] = getattr(getattr(instance, name, None), "key", None)
        else:
            row[name] = plain(field, getattr(instance, field.attname))
    return row


def write_content(game: Game, content: Content, before: Content) -> None:
    """Make the game's rows match checked content, touching only those that differ from `before`."""
    Game.objects.filter(pk=game.pk).update(**content["game"][0])
    ids: dict[str, dict[str, int]] = {}
    for table, model in ROW_TABLES.items():
        rows = model.objects.filter(game=game)
        stored = {key: (pk, position) for key, pk, position in rows.values_list("key", "pk", "position")}
        old = {row["key"]: row for row in before[table]}
        changed, new, moved = [], [], []
        for position, row in enumerate(content[table], 1):
            if row["key"] not in stored:
                new.append(model(game=game, position=position, **_attributes(table, row, ids)))
            elif row != old.get(row["key"]):
                rows.filter(key=row["key"]).update(position=position, **_attributes(table, row, ids))
            elif stored[row["key"]][1] != position:
                moved.append(model(**{"id": stored[row["key"]][0], "position": position}))
            if row != old.get(row["key"]):
                changed.append(row)
        model.objects.bulk_create(new, batch_size=500)
        model.objects.bulk_update(moved, ["position"], batch_size=200)
        ids[table] = dict(rows.values_list("key", "pk"))
        _write_links(table, changed, ids)
    for table, model in reversed(ROW_TABLES.items()):
        gone = ids[table].keys() - {row["key"] for row in content[table]}
        _delete(model, [ids[table][key] for key in gone])


def _delete(model: type[GameRow], pks: list[int]) -> None:
    if pks:
        model.objects.filter(pk__in=pks).delete()


def _attributes(table: str, row: Row, ids: Mapping[str, Mapping[str, int]]) -> Row:
    return {
        field.attname: ids[target_of(field)][row[name]] if target_of(field) and row[name] else row[name]
        for name, field in fields_of(table).items()
        if not field.many_to_many
    }


def _write_links(table: str, rows: list[Row], ids: Mapping[str, Mapping[str, int]]) -> None:
    for name, field in fields_of(table).items():
        if field.many_to_many and rows:
            through, source, target = _through(field)
            through.objects.filter(**{f"{source}__in": [ids[table][row["key"]] for row in rows]}).delete()
            pairs = ((ids[table][row["key"]], ids[target_of(field)][key]) for row in rows for key in row[name])
            links = [through(**{f"{source}_id": one, f"{target}_id": other}) for one, other in pairs]
            through.objects.bulk_create(links, batch_size=500)
