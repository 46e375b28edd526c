from decimal import Decimal

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("battles", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="competition",
            name="bye_score",
            field=models.DecimalField(decimal_places=2, default=Decimal(0), max_digits=11),
        ),
    ]
