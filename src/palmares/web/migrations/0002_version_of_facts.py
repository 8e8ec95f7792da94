from django.db import migrations, models

import palmares.web.models.facts


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="change",
            name="version",
            field=models.SmallIntegerField(
                db_default=1, default=palmares.web.models.facts.current_version
            ),
        ),
    ]
