from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ("events", "0003_participants"),
    ]

    operations = [
        migrations.AlterField(
            model_name="event",
            name="competition",
            field=models.OneToOneField("battles.competition", models.PROTECT, related_name="+"),
        ),
        migrations.AlterField(
            model_name="entry",
            name="participant",
            field=models.OneToOneField("battles.participant", models.CASCADE, related_name="+"),
        ),
        migrations.RemoveConstraint(model_name="entry", name="entry_has_an_owner_or_a_guest"),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(owner=None) | models.Q(guest=""), name="entry_has_one_keeper"
            ),
        ),
    ]
