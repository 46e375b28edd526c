import catalog.models.base
import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('catalog', '0002_compress_content'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='DataFile',
            fields=[
                ('hash', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('data', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='DataSet',
            fields=[
                ('hash', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('listing', models.JSONField(help_text="Each file's hash by its id, the factions, the currency and authors.")),
                ('prices', models.JSONField(help_text="Each faction's units with their costs, for showing what changed.")),
            ],
        ),
        migrations.CreateModel(
            name='DataSetFile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
            ],
        ),
        migrations.AddField(
            model_name='column',
            name='icon',
            field=catalog.models.base.IconField(blank=True, default='', max_length=60),
        ),
        migrations.AddField(
            model_name='column',
            name='is_totalled',
            field=models.BooleanField(default=False, help_text='Added up over every model, shown beside the points, and can be limited.', verbose_name='totalled'),
        ),
        migrations.AddField(
            model_name='faction',
            name='emblem_picture',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='catalog.picture', verbose_name='uploaded emblem'),
        ),
        migrations.AddField(
            model_name='game',
            name='source',
            field=models.CharField(blank=True, default='', editable=False, max_length=200),
        ),
        migrations.AddField(
            model_name='game',
            name='system_id',
            field=models.CharField(blank=True, default='', editable=False, max_length=200),
        ),
        migrations.AddField(
            model_name='game',
            name='theme',
            field=models.CharField(choices=[('plain', 'Plain'), ('science-fiction', 'Science fiction'), ('fantasy', 'Fantasy'), ('historical', 'Historical')], default='plain', help_text='The look of its cards. A player can pick another.', max_length=20),
        ),
        migrations.AddField(
            model_name='keyword',
            name='is_heading',
            field=models.BooleanField(default=False, help_text='The builder lists units with this keyword under it, as with Heroes.', verbose_name='is a heading'),
        ),
        migrations.AddField(
            model_name='limit',
            name='any_list',
            field=models.BooleanField(default=False, help_text='Options of the same name in other groups count too.', verbose_name='in any list'),
        ),
        migrations.AddField(
            model_name='limit',
            name='column',
            field=models.ForeignKey(blank=True, help_text='A stat column that is totalled.', null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='catalog.column', verbose_name='the amount is of the total'),
        ),
        migrations.AddField(
            model_name='limit',
            name='is_share',
            field=models.BooleanField(default=False, help_text="A percentage of the roster's limit, such as 25.", verbose_name='the amount is a share'),
        ),
        migrations.AddField(
            model_name='limit',
            name='of_models',
            field=models.BooleanField(default=False, help_text='Unticked, a squad counts as one.', verbose_name='count models'),
        ),
        migrations.AddField(
            model_name='option',
            name='most_count',
            field=models.IntegerField(blank=True, help_text='Of this option. Blank: as its group allows.', null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1000)], verbose_name='at most'),
        ),
        migrations.AddField(
            model_name='option',
            name='per_figure',
            field=models.BooleanField(default=False, help_text='Every figure of the unit has it, and pays for it.', verbose_name='for each figure'),
        ),
        migrations.AddField(
            model_name='token',
            name='icon',
            field=catalog.models.base.IconField(blank=True, default='', max_length=60),
        ),
        migrations.AddField(
            model_name='token',
            name='is_status',
            field=models.BooleanField(default=False, help_text='It is put beside a model, and play mode offers it.', verbose_name='is a status marker'),
        ),
        migrations.AddField(
            model_name='token',
            name='one_per',
            field=models.IntegerField(blank=True, help_text='A roster gets as many as it needs, up to the count. With an ability, only its units are counted.', null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1000)], verbose_name='one for every … units'),
        ),
        migrations.AddField(
            model_name='unit',
            name='factions',
            field=models.ManyToManyField(blank=True, help_text='For a unit with no faction of its own.', related_name='+', to='catalog.faction', verbose_name='only these factions'),
        ),
        migrations.AddField(
            model_name='unit',
            name='icon',
            field=catalog.models.base.IconField(blank=True, default='', help_text="On its card and its token. Blank: its faction's emblem.", max_length=60),
        ),
        migrations.CreateModel(
            name='Condition',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.SlugField(db_index=False, editable=False, max_length=60)),
                ('position', models.IntegerField(blank=True, help_text='Lower comes first; blank goes last.', null=True, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(1000000)], verbose_name='order')),
                ('test', models.CharField(choices=[('unit-has', 'The unit has'), ('unit-lacks', 'The unit lacks'), ('roster-has', 'The roster has'), ('roster-lacks', 'The roster lacks'), ('faction-is', "The roster's faction is"), ('faction-not', "The roster's faction is not")], default='unit-has', max_length=12, verbose_name='only if')),
                ('faction', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='catalog.faction', verbose_name='or the faction')),
                ('for_effect', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='conditions', to='catalog.effect', verbose_name='or the effect')),
                ('for_limit', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='conditions', to='catalog.limit', verbose_name='of the limit')),
                ('for_option', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='conditions', to='catalog.option', verbose_name='or the option')),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to='catalog.game')),
                ('keyword', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='catalog.keyword', verbose_name='or the keyword')),
                ('option', models.ForeignKey(blank=True, help_text='Or any option of its name, in whichever group.', null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='catalog.option', verbose_name='or the option')),
                ('unit', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='catalog.unit', verbose_name='the unit')),
            ],
            options={
                'ordering': ['game_id', models.OrderBy(models.F('position'), nulls_last=True), 'id'],
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='game',
            name='data_set',
            field=models.ForeignKey(editable=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='games', to='catalog.dataset'),
        ),
        migrations.AddField(
            model_name='revision',
            name='data_set',
            field=models.ForeignKey(editable=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='revisions', to='catalog.dataset'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.UniqueConstraint(condition=models.Q(('system_id', ''), _negated=True), fields=('system_id',), name='system_loaded_once'),
        ),
        migrations.AddField(
            model_name='datasetfile',
            name='data_set',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='members', to='catalog.dataset'),
        ),
        migrations.AddField(
            model_name='datasetfile',
            name='file',
            field=models.ForeignKey(on_delete=django.db.models.deletion.DO_NOTHING, related_name='uses', to='catalog.datafile'),
        ),
        migrations.AddConstraint(
            model_name='condition',
            constraint=models.UniqueConstraint(fields=('game', 'key'), name='condition_key_once_per_game'),
        ),
        migrations.AddConstraint(
            model_name='datasetfile',
            constraint=models.UniqueConstraint(fields=('data_set', 'file'), name='file_once_per_data_set'),
        ),
    ]
