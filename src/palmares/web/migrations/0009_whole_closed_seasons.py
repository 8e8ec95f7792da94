from datetime import date, timedelta
from typing import Any

from django.db import migrations, models


def note_days(apps: Any, editor: Any) -> None:
    """A season was a year from the month in which its own rules started it."""
    rows = apps.get_model("club", "ClosedSeason")._base_manager.using(editor.connection.alias)
    for number, season, values in list(rows.values_list("id", "season", "values")):
        first = date(int(season), values["season_start"], 1)
        last = first.replace(year=first.year + 1) - timedelta(days=1)
        rows.filter(id=number).update(season=f"{first.year:04}", first=first, last=last)


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0008_listed_ratings_and_title_ids"),
    ]

    operations = [
        migrations.AlterField("closedseason", "season", models.TextField()),
        migrations.AddField("closedseason", "first", models.DateField(default=date.min), False),
        migrations.AddField("closedseason", "last", models.DateField(default=date.min), False),
        migrations.AddField("closedseason", "due", models.DateField(null=True)),
        migrations.AddField("closedseason", "archive", models.BinaryField(null=True)),
        migrations.AddField("closedseason", "lowest_play", models.BigIntegerField(default=0)),
        migrations.AddField("closedseason", "highest_play", models.BigIntegerField(default=0)),
        migrations.RunPython(note_days),
    ]
