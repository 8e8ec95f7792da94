"""From a path or an upload to bytes, and what kind of file those bytes are."""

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
from palmares.language import _

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251")
_ACCENTED_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*")
_MOST_EXPANSION = 1032  # The highest compression ratio that gzip's method can reach.
_FENCE = re.compile(rb"(?:\xef\xbb\xbf)?\s*```\w*\r?\n(.*\n)```\s*", re.DOTALL)


class Upload(NamedTuple):
    """A file held in memory. Its name is used in messages."""

    name: str
    data: bytes


Source = str | os.PathLike[str] | Upload


class Kind(Enum):
    DELIMITED = auto()
    WORKBOOK = auto()
    JSON = auto()
    XML = auto()
    PGN = auto()
    TRF = auto()


# Contents decide the kind, as extensions are often wrong or missing.
_SIGNATURES = {
    Kind.JSON: re.compile(r'\A\s*(//.*\s*)?(\{\s*("|\}|\Z)|\[\s*([\[\]{]|\Z))'),
    Kind.XML: re.compile(r"\A\s*<(\?xml|!|[A-Za-z][\w:-]*(\s+[\w:-]+=|\s*/?>\s*<))"),
    Kind.PGN: re.compile(r'(\A|[\r\n])[ \t]*\[(Event|Site|Date|White|Black|Result)\s*"(?!")'),
    Kind.TRF: re.compile(r"(\A|[\r\n])001 [ \d]{3}\d [^,;\t\r\n][^\r\n]{38}"),
}


def load(source: Source, max_bytes: int) -> tuple[Upload, Kind]:
    """The file's contents, unzipped if need be, and their kind."""
    name, data = source if isinstance(source, Upload) else _from_disk(source, max_bytes)
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(name, data, max_bytes)
    check_bytes(name, len(data), max_bytes)
    if fenced := _FENCE.fullmatch(data):
        data = fenced[1]
    file = Upload(name, data)
    kind = _kind(file)
    if kind in (Kind.JSON, Kind.XML):
        check_bytes(name, len(data), MAX_TREE_BYTES)
    return file, kind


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
    except FileNotFoundError:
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


def start_text(data: bytes) -> str:
    """The start of the file as text. Its ASCII characters are right in any encoding."""
    start = data[: MEBIBYTE // 4].lstrip(b"\xef\xbb\xbf\xfe\xff")
    return start.replace(b"\0", b"").decode("latin-1")


def _kind(file: Upload) -> Kind:
    if file.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return Kind.WORKBOOK
    start = start_text(file.data)
    if not start.strip():
        raise InputError(_("{file} is empty. Check that it was saved whole.", file=file.name))
    controls = len(re.findall(r"[\x01-\x03\x05-\x08\x0e-\x12]", start[:4096]))
    is_utf16 = file.data.startswith((b"\xff\xfe", b"\xfe\xff"))
    if start.startswith(("%PDF", "\x89PNG", "{\\rtf")) or (controls > 4 and not is_utf16):
        raise unknown_kind(file.name)
    return next(
        (kind for kind, pattern in _SIGNATURES.items() if pattern.search(start)), Kind.DELIMITED
    )


def unknown_kind(name: str) -> InputError:
    message = _(
        "{file} is not a kind of file that Palmares reads. Give a sheet (CSV, TSV, xlsx, xls, "
        "ods), a BG Stats export, BoardGameGeek plays as XML, PGN or TRF.",
        file=name,
    )
    return InputError(message)


def decode(file: Upload) -> str:
    """UTF-8, UTF-16, or Windows Western or Cyrillic text."""
    import chardet

    # The detector gets only the accented words, as dates and scores would outweigh them.
    words = b" ".join(dict.fromkeys(_ACCENTED_WORD.findall(file.data)))
    encoding = chardet.detect(words, include_encodings=_ENCODINGS)["encoding"]
    try:
        return file.data.decode(encoding or "utf-8").replace("\0", "")
    except UnicodeDecodeError:
        message = _("{file} is not text in a known encoding. Save it as UTF-8.", file=file.name)
        raise InputError(message) from None
