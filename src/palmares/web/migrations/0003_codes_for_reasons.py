from typing import Any

from django.db import migrations, models

from palmares.web.models.facts import REASON_CODES_OF_VERSION_1


def words_to_codes(apps: Any, editor: Any) -> None:
    plays = apps.get_model("club", "Play")._base_manager.using(editor.connection.alias)
    for words, code in REASON_CODES_OF_VERSION_1.items():
        plays.filter(reason_text=words).update(reason=code, reason_text="")
    plays.exclude(reason_text="").update(reason="other")


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0002_version_of_facts"),
    ]

    operations = [
        migrations.RenameField(model_name="play", old_name="unrated", new_name="reason_text"),
        migrations.AddField(
            model_name="play", name="reason", field=models.CharField(default="", max_length=16)
        ),
        migrations.RunPython(words_to_codes),
    ]
