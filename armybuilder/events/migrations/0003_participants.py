"""Gives each event a competition, and each entry a participant. The next migration requires them."""

from typing import Any

from django.db import migrations, models


def add_participants(apps: Any, schema_editor: Any) -> None:
    Competition, Participant = (apps.get_model("battles", name) for name in ("Competition", "Participant"))
    Event, Entry = (apps.get_model("events", name) for name in ("Event", "Entry"))
    for event in list(Event.objects.values_list("pk", flat=True)):
        competition = Competition.objects.create(one_per_keeper=True)
        Event.objects.filter(pk=event).update(competition=competition)
        entries = Entry.objects.filter(event=event).order_by("pk").values_list("pk", "owner", "guest", "player")
        for entry, owner, guest, name in list(entries):
            participant = Participant.objects.create(competition=competition, owner_id=owner, guest=guest, name=name)
            Entry.objects.filter(pk=entry).update(participant=participant)
    # PostgreSQL makes no index on a table while a check of its rows is put off.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):

    dependencies = [
        ("battles", "0001_initial"),
        ("events", "0002_terms_and_the_day"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="competition",
            field=models.OneToOneField("battles.competition", models.PROTECT, null=True, related_name="+"),
        ),
        migrations.AddField(
            model_name="entry",
            name="participant",
            field=models.OneToOneField("battles.participant", models.CASCADE, null=True, related_name="+"),
        ),
        migrations.RunPython(add_participants, migrations.RunPython.noop),
    ]
