import django.db.models.deletion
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
        migrations.CreateModel(
            name='Photo',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('line', models.PositiveIntegerField()),
                ('hash', models.CharField(max_length=64)),
                ('data', models.BinaryField()),
                ('roster', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='photos', to='rosters.roster')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('roster', 'line'), name='one_photo_a_line')],
            },
        ),
    ]
