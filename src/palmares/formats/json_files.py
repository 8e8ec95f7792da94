"""Parse JSON and JSON Lines."""

import json
import re
from typing import Any

import numpy as np

from palmares.errors import InputError
from palmares.formats.limits import check_depth
from palmares.formats.sources import damaged
from palmares.formats.text import TextFile
from palmares.language import _

_NOT_A_BRACKET = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\]++|\\.?)*+"?)++', re.DOTALL)
# NUL, and half of a surrogate pair as left by a name cut inside an emoji, cannot be stored.
_UNSTORABLE = re.compile(
    r"(?P<kept>\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w|\\u0000", re.IGNORECASE
)
_VISIBLE = re.compile(r"\S")


def parse_json(file: TextFile) -> Any:
    """Several documents, as in JSON Lines, are given as a list."""
    # The parser recurses, so the depth is measured first.
    brackets = np.frombuffer(_NOT_A_BRACKET.sub("", file.text).encode(), np.uint8)
    steps = np.where(np.isin(brackets, list(b"[{")), np.int8(1), np.int8(-1))
    check_depth(file.name, int(np.cumsum(steps, dtype=np.int32).max(initial=0)))
    text = _UNSTORABLE.sub(lambda escape: escape["kept"] or "", file.text)
    decoder, documents, end = json.JSONDecoder(strict=False), [], 0
    try:
        while start := _VISIBLE.search(text, end):
            document, end = decoder.raw_decode(text, start.start())
            documents.append(document)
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
    return documents[0] if len(documents) == 1 else documents
