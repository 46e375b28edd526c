from django.apps.registry import Apps
from django.db import migrations, models

from armybuilder.accounts.models import fold


def fold_names(apps: Apps, schema_editor: object) -> None:
    """Of accounts whose names differ only in case, the oldest gets the folded name, and the rest stay as they are."""
    users = apps.get_model("accounts", "User").objects
    oldest = {fold(name): pk for pk, name in users.order_by("-pk").values_list("pk", "username")}
    for folded, pk in oldest.items():
        users.filter(pk=pk).update(folded_name=folded)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.RemoveConstraint("user", "one_account_per_name"),
        migrations.AddField("user", "folded_name", models.TextField(editable=False, null=True, unique=True)),
        migrations.RunPython(fold_names, migrations.RunPython.noop),
    ]
