from functools import partial
from typing import Any

from django.db import migrations, models

import catalog.models.stored

OFFER_HELP = "Newer bundled content, waiting for the game's editors."


def copy(model: str, source: str, target: str, apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("catalog", model).objects.using(schema_editor.connection.alias)
    for pk in list(rows.filter(**{f"{source}__isnull": False}).values_list("pk", flat=True)):
        row = rows.filter(pk=pk)
        row.update(**{target: row.values_list(source, flat=True).get()})


def compress(model: str, name: str, **options: Any) -> list[Any]:
    return [
        migrations.AddField(model, "packed", catalog.models.stored.ContentField(null=True)),
        migrations.AlterField(model, name, models.JSONField(null=True)),
        migrations.RunPython(partial(copy, model, name, "packed"), partial(copy, model, "packed", name)),
        migrations.RemoveField(model, name),
        migrations.RenameField(model, "packed", name),
        migrations.AlterField(model, name, catalog.models.stored.ContentField(**options)),
    ]


class Migration(migrations.Migration):
    dependencies = [("catalog", "0001_initial")]

    operations = [
        *compress("revision", "content"),
        *compress("bundledgame", "offered", null=True, help_text=OFFER_HELP),
    ]
