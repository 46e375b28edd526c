import django.core.validators
from decimal import Decimal
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('catalog', '0003_community_games_conditions_and_looks'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='presentation',
            field=models.TextField(blank=True, default='', editable=False),
        ),
        migrations.AlterField(
            model_name='column',
            name='track_step',
            field=models.DecimalField(blank=True, decimal_places=2, help_text='Gives cards a box to tick for each step.', max_digits=11, null=True, validators=[django.core.validators.MinValueValidator(Decimal('0.01'), 'This must be above 0.'), django.core.validators.MaxValueValidator(100000000)]),
        ),
        migrations.AlterField(
            model_name='limit',
            name='amount',
            field=models.DecimalField(decimal_places=2, max_digits=11, validators=[django.core.validators.MinValueValidator(Decimal('0'), 'This cannot be negative.'), django.core.validators.MaxValueValidator(100000000)]),
        ),
        migrations.AlterField(
            model_name='option',
            name='cost',
            field=models.DecimalField(decimal_places=2, default=0, max_digits=11, validators=[django.core.validators.MinValueValidator(Decimal('0'), 'This cannot be negative.'), django.core.validators.MaxValueValidator(100000000)]),
        ),
        migrations.AlterField(
            model_name='scenario',
            name='limit',
            field=models.DecimalField(blank=True, decimal_places=2, max_digits=11, null=True, validators=[django.core.validators.MinValueValidator(Decimal('0.01'), 'This must be above 0.'), django.core.validators.MaxValueValidator(100000000)], verbose_name='point limit'),
        ),
        migrations.AlterField(
            model_name='side',
            name='limit',
            field=models.DecimalField(blank=True, decimal_places=2, max_digits=11, null=True, validators=[django.core.validators.MinValueValidator(Decimal('0.01'), 'This must be above 0.'), django.core.validators.MaxValueValidator(100000000)], verbose_name='point limit'),
        ),
        migrations.AlterField(
            model_name='trackmark',
            name='at',
            field=models.DecimalField(decimal_places=2, max_digits=11, validators=[django.core.validators.MinValueValidator(Decimal('0'), 'This cannot be negative.'), django.core.validators.MaxValueValidator(100000000)], verbose_name='when this much is left'),
        ),
        migrations.AlterField(
            model_name='unit',
            name='cost',
            field=models.DecimalField(decimal_places=2, default=0, max_digits=11, validators=[django.core.validators.MinValueValidator(Decimal('0'), 'This cannot be negative.'), django.core.validators.MaxValueValidator(100000000)]),
        ),
        migrations.AlterField(
            model_name='unit',
            name='cost_per_figure',
            field=models.DecimalField(decimal_places=2, default=0, help_text='Added to the cost for every figure.', max_digits=11, validators=[django.core.validators.MinValueValidator(Decimal('0'), 'This cannot be negative.'), django.core.validators.MaxValueValidator(100000000)]),
        ),
    ]
