"""What the preview says about erased names."""

from collections.abc import Collection
from typing import Any

from palmares.plays.fields import DETAILS
from palmares.plays.kinds import Text
from palmares.web.names.services.erased import ErasedInLog

_MOST_TEXTS = 20


def erased_context(erased: ErasedInLog, someone_else: Collection[str]) -> dict[str, Any]:
    free = (field.name for field in DETAILS.values() if type(field.kind) is Text)
    columns = {"team", "reason_text", *free} - {"player_id"}
    texts = sorted({text for name in columns for text in getattr(erased.log, name).values if text})
    edited = [(text, new) for text in texts if (new := erased.text("", text)) != text]
    stand_ins = {name: erased.names.name(row) for name, row in erased.players.items()}
    return {
        "erased_players": sorted((stand_ins | dict.fromkeys(someone_else, "")).items()),
        "erased_texts": edited[:_MOST_TEXTS],
        "more_erased_texts": len(edited[_MOST_TEXTS:]),
    }
