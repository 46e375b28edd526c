from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('rosters', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='roster',
            name='outcome',
            field=models.JSONField(help_text='The total and verdict when last checked, for lists of rosters.', null=True),
        ),
        migrations.AddField(
            model_name='roster',
            name='taken_down_at',
            field=models.DateTimeField(help_text='When an administrator stopped it from being shared.', null=True),
        ),
    ]
