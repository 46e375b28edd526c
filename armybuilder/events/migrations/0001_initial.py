import armybuilder.rosters.models
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('catalog', '0003_community_games_conditions_and_looks'),
        ('rosters', '0002_outcome_and_photos'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=armybuilder.rosters.models.new_public_id, editable=False, max_length=16, unique=True)),
                ('title', models.CharField(max_length=80)),
                ('notes', models.TextField(blank=True)),
                ('limit', models.DecimalField(decimal_places=2, help_text="None: the scenario's or usual.", max_digits=9, null=True)),
                ('scenario', models.TextField(blank=True)),
                ('deadline', models.DateTimeField()),
                ('time_zone', models.CharField(max_length=64)),
                ('is_locked', models.BooleanField(default=False)),
                ('is_published', models.BooleanField(default=False)),
                ('terms_version', models.PositiveIntegerField(default=0, help_text='Rises when the limit or scenario changes.')),
                ('organiser', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='events', to=settings.AUTH_USER_MODEL)),
                ('revision', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='catalog.revision')),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('public_id', models.CharField(default=armybuilder.rosters.models.new_public_id, editable=False, max_length=16, unique=True)),
                ('guest', models.CharField(blank=True, db_index=True, max_length=64)),
                ('player', models.CharField(max_length=80)),
                ('folded_player', models.TextField()),
                ('roster_digest', models.CharField(help_text='Tells whether the roster has been edited since.', max_length=64)),
                ('choices', models.JSONField()),
                ('left_out', models.JSONField(default=list, help_text="Names of choices that the event's revision lacks.")),
                ('outcome', models.JSONField(help_text="What the table shows, so that it opens no game's data.")),
                ('terms_version', models.PositiveIntegerField(help_text="The event's, when the outcome was worked out.")),
                ('submitted_at', models.DateTimeField()),
                ('owner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('roster', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='rosters.roster')),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='events.event')),
            ],
            options={
                'verbose_name_plural': 'entries',
                'constraints': [models.CheckConstraint(condition=models.Q(models.Q(('guest', ''), ('owner__isnull', False)), models.Q(('owner__isnull', True), models.Q(('guest', ''), _negated=True)), _connector='OR'), name='entry_has_an_owner_or_a_guest'), models.UniqueConstraint(fields=('event', 'owner'), name='one_entry_for_an_account'), models.UniqueConstraint(condition=models.Q(('guest', ''), _negated=True), fields=('event', 'guest'), name='one_entry_for_a_guest'), models.UniqueConstraint(fields=('event', 'folded_player'), name='one_entry_for_a_name')],
            },
        ),
        migrations.CreateModel(
            name='Candidate',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('roster', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rosters.roster')),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='events.event')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('event', 'roster'), name='a_candidate_once')],
            },
        ),
    ]
