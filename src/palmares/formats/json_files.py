"""JSON: a BG Stats export, or a table written as a list of objects."""

import json
import re
from typing import Any

import numpy as np

from palmares.errors import InputError
from palmares.formats.limits import check_depth
from palmares.formats.parts import no_plays
from palmares.formats.sources import Upload, damaged, decode, unknown_kind
from palmares.language import _

_NOT_A_BRACKET = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\]++|\\.?)*+"?)++', re.DOTALL)
# NUL, and half of a surrogate pair as left by a name cut inside an emoji, cannot be stored.
_UNSTORABLE = re.compile(
    r"(?P<kept>\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w|\\u0000", re.IGNORECASE
)


def parse_json(file: Upload) -> Any:
    text = decode(file)
    # The parser recurses, so the depth is measured first.
    brackets = np.frombuffer(_NOT_A_BRACKET.sub("", text).encode(), np.uint8)
    steps = np.where(np.isin(brackets, list(b"[{")), np.int8(1), np.int8(-1))
    check_depth(file.name, int(np.cumsum(steps, dtype=np.int32).max(initial=0)))
    text = _UNSTORABLE.sub(lambda escape: escape["kept"] or "", text)
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        message = _(
            "{file}, line {number}: this is not valid JSON, so the file was cut short or edited. "
            "Copy or export it again.",
            file=file.name,
            number=error.lineno,
        )
        raise InputError(message) from None
    except ValueError:
        raise damaged(file.name) from None


def rows_in(name: str, document: Any) -> list[dict[str, Any]]:
    """The list of rows, on its own or under one of the keys that Palmares writes."""
    if isinstance(document, dict):
        keys = [key for key in ("rows", "games", "standings", "plays") if key in document]
        document = document[keys[0]] if keys else None
    if not isinstance(document, list) or not all(isinstance(row, dict) for row in document):
        raise unknown_kind(name)
    if not document:
        raise no_plays(name)
    return document
