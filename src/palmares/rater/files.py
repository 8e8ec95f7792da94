"""A Rater's file: a zip archive of one JSON header and the raw bytes of the state's tables."""

import json
import os
import secrets
import shutil
import zipfile
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from palmares.errors import InputError, require
from palmares.language import _

VERSION = 1
"""Raise it when the header changes, or the tables of any system's state."""
_HEADER, _TABLES = "rater.json", "tables/"


def header_text(header: Mapping[str, Any]) -> str:
    return json.dumps({"version": VERSION, **header})


def write(path: str | PathLike[str], header: str, tables: Mapping[str, bytes]) -> None:
    """Whole or not at all: an earlier file stays until the new one is on the disk."""
    require("path", path, str | PathLike, '"ratings.rater"')
    target = Path(path).resolve()
    partial = target.with_name(f".rater-{secrets.token_hex(8)}")
    try:
        with partial.open("xb") as file:
            if target.is_file():
                shutil.copymode(target, partial)
            with zipfile.ZipFile(file, "w") as archive:
                archive.writestr(_HEADER, header)
                for name, cells in tables.items():
                    archive.writestr(_TABLES + name, cells)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def read(path: str | PathLike[str]) -> tuple[dict[str, Any], dict[str, bytes]]:
    """The header and the tables. The archive's checksums catch a damaged file."""
    require("path", path, str | PathLike, '"ratings.rater"')
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        message = _(
            "{file} cannot be read: {cause}. Give a file that you may open.",
            file=path,
            cause=error.strerror,
        )
        raise InputError(message) from error
    try:
        with file, zipfile.ZipFile(file) as archive:
            # Nothing is compressed, so a small file cannot unpack into a huge one.
            if sum(m.file_size for m in archive.infolist()) > os.fstat(file.fileno()).st_size:
                raise damaged(path)
            parts = {name: archive.read(name) for name in archive.namelist()}
        header = json.loads(parts.pop(_HEADER))
        is_later = header["version"] > VERSION
    except Exception as error:  # Reading a damaged archive can raise almost anything.
        raise damaged(path) from error
    if is_later:
        message = _("{file} was saved by a later Palmares. Upgrade to load it.", file=path)
        raise InputError(message)
    return header, {name.removeprefix(_TABLES): cells for name, cells in parts.items()}


def damaged(path: str | PathLike[str]) -> InputError:
    return InputError(_("{file} is not a saved Rater, or it is damaged.", file=path))
