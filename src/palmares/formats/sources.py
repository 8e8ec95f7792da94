"""From a path or an upload to bytes or text, and what kind of file that is."""

import gzip
import io
import os
import re
import zlib
from enum import Enum, auto
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from palmares.errors import InputError
from palmares.formats.limits import MAX_TREE_BYTES, MEBIBYTE, check_bytes
from palmares.formats.text import TextFile, decode, unknown_kind
from palmares.language import _

_MOST_EXPANSION = 1032  # The highest compression ratio that gzip's method can reach.
_FENCE = re.compile(r"\s*```\w*\r?\n(.*\n)```\s*", re.DOTALL)
_UNAUTHORIZED = re.compile(r"(?=.{0,600}\Z)(\s|<[^<>]*>)*+(401 )?Unauthorized\b", re.DOTALL)


class Upload(NamedTuple):
    """A file held in memory. Its name is used in messages."""

    name: str
    data: bytes


Source = str | os.PathLike[str] | Upload


class Kind(Enum):
    DELIMITED = auto()
    WORKBOOK = auto()
    PARQUET = auto()
    JSON = auto()
    XML = auto()
    PGN = auto()
    TRF = auto()


# Contents decide the kind, as extensions are often wrong or missing.
_SIGNATURES = {
    Kind.JSON: re.compile(r'\A\s*(//.*\s*)?(\{\s*("|\}|\Z)|\[\s*([\[\]{]|\Z))'),
    Kind.XML: re.compile(r"\A\s*<(\?xml|!|[A-Za-z][\w:-]*(\s+[\w:-]+=|\s*/?>\s*<))"),
    Kind.PGN: re.compile(r'[\r\n][ \t]*\[(Event|Site|Date|White|Black|Result)\s*"(?!")'),
    Kind.TRF: re.compile(r"[\r\n]001 [ \d]{3}\d [^,;\t\r\n][^\r\n]{38}"),
}


def load(source: Source, max_bytes: int) -> Upload:
    """The file's contents, unzipped if need be."""
    name, data = source if isinstance(source, Upload) else _from_disk(source, max_bytes)
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(name, data, max_bytes)
    check_bytes(name, len(data), max_bytes)
    return Upload(name, data)


def _from_disk(path: object, max_bytes: int) -> Upload:
    if not isinstance(path, str | os.PathLike):
        raise InputError(_("Give the path of a file, not a {type}.", type=type(path).__name__))
    name = os.fspath(path)
    try:
        size = Path(name).stat().st_size
        check_bytes(name, size, max_bytes)
        with Path(name).open("rb") as file:
            if size:
                return Upload(name, file.read())
            # A pipe has no size, so it is read until just past the limit.
            blocks = iter(lambda: file.read(MEBIBYTE), b"")
            return Upload(name, b"".join(islice(blocks, max_bytes // MEBIBYTE + 1)))
    except (FileNotFoundError, ValueError):  # No file's name holds NUL.
        raise InputError(_("{file}: no such file. Check its name and folder.", file=name)) from None
    except OSError as error:
        message = _(
            "{file} cannot be read: {cause}. Give a file that you may open.",
            file=name,
            cause=error.strerror,
        )
        raise InputError(message) from None


def _gunzip(name: str, data: bytes, max_bytes: int) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            if len(data) * _MOST_EXPANSION <= max_bytes:
                return file.read()
            # Measure first and keep nothing, so that a refusal takes no memory.
            while file.read(MEBIBYTE):
                check_bytes(name, file.tell(), max_bytes)
            size = file.tell()
            file.seek(0)
            return file.read(size)
    except (OSError, EOFError, zlib.error):
        raise damaged(name) from None


def damaged(name: str, detail: object = "") -> InputError:
    where = f"{name} ({detail})" if detail else name
    return InputError(_("{file} is cut short or damaged. Copy or export it again.", file=where))


def binary_kind(data: bytes) -> Kind | None:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return Kind.WORKBOOK
    return Kind.PARQUET if data.startswith(b"PAR1\x15") else None


def open_text(file: Upload, encoding: str | None = None) -> TextFile:
    """The file as text, without the fence that a chat or a forum puts around pasted code."""
    opened = decode(*file, encoding)
    if not opened.text or opened.text.isspace():
        raise InputError(_("{file} is empty. Check that it was saved whole.", file=file.name))
    # Databases cannot store NUL, and no program writes it in a text file on purpose.
    if "\0" in opened.text:
        raise damaged(file.name)
    fenced = _FENCE.fullmatch(opened.text)
    return opened._replace(text=fenced[1]) if fenced else opened


def text_kind(file: TextFile) -> Kind:
    start = file.text[: MEBIBYTE // 4]
    if start.startswith("{\\rtf"):
        raise unknown_kind(file.name)
    if _UNAUTHORIZED.match(start):
        message = _(
            '{file} holds only the answer "Unauthorized", and no plays. BoardGameGeek needs a '
            "token for a download: see https://boardgamegeek.com/using_the_xml_api.",
            file=file.name,
        )
        raise InputError(message)
    lines = f"\n{start}"  # A pattern that begins with a line break is quick to look for.
    kinds = (kind for kind, pattern in _SIGNATURES.items() if pattern.search(lines))
    kind = next(kinds, Kind.DELIMITED)
    if kind in (Kind.JSON, Kind.XML):
        check_bytes(file.name, len(file.text), MAX_TREE_BYTES)
    return kind
