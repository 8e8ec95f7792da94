"""The site's own exports: open club.zip, and know club.xlsx."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import NamedTuple

from palmares.errors import InputError
from palmares.formats.limits import check_bytes
from palmares.formats.sources import Upload, damaged
from palmares.language import _

_MOST_FILES = 2000
_TABLES = ("plays", "games", "aliases", "closed-seasons")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ValueError, TypeError, LookupError, AttributeError, OverflowError),
)


@contextmanager
def reading(name: str, *errors: type[Exception]) -> Iterator[None]:
    """The file is the site's own, so anything that does not fit means that it is damaged."""
    damage: tuple[type[Exception], ...] = (*_DAMAGE, *errors)
    try:
        yield
    except InputError:
        raise
    except damage:
        raise damaged(name) from None


def open_zip(file: Upload, max_bytes: int) -> dict[str, Upload] | None:
    """The files of a club.zip by name. None for any other file."""
    if not zipfile.is_zipfile(io.BytesIO(file.data)):
        return None
    with reading(file.name), zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        # Unpacking it and packing it again puts its files in a folder.
        paths = {PurePosixPath(each.filename): each for each in archive.infolist()}
        root = next((path.parent for path in paths if path.name == "closed-seasons.csv"), None)
        if root is None or root / "plays.csv" not in paths:
            return None
        own = {path: each for path, each in paths.items() if path.is_relative_to(root)}
        if len(own) > _MOST_FILES:
            raise damaged(file.name)
        check_zip(file.name, archive, max_bytes)
        return {
            str(path.relative_to(root)): Upload(path.name, archive.open(each).read(each.file_size))
            for path, each in own.items()
        }


def check_zip(name: str, archive: zipfile.ZipFile, max_bytes: int) -> None:
    """Only deflate is unpacked a piece at a time, so that a false size cannot fill the memory."""
    files = archive.infolist()
    check_bytes(name, sum(each.file_size for each in files), max_bytes)
    if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in files):
        raise damaged(name)


def is_club_workbook(file: Upload) -> bool:
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            if archive.getinfo("xl/workbook.xml").compress_type != zipfile.ZIP_DEFLATED:
                return False
            sheets = archive.open("xl/workbook.xml").read(2**16)
    except _DAMAGE:
        return False
    return all(f'name="{table}"'.encode() in sheets for table in _TABLES)


class PlaysOnly(NamedTuple):
    """A file as it is read where it cannot bring a whole club."""

    plays: Upload
    games: Upload | None = None
    notice: str = ""


def plays_only(file: Upload, files: Mapping[str, Upload] | None) -> PlaysOnly:
    if files is None and not is_club_workbook(file):
        return PlaysOnly(file)
    notice = _(
        "Only the plays of {file} are imported, with grades for their titles where the club has "
        "none. Its leaderboards, aliases, starting ratings and closed seasons are left out. To "
        "have them, import club.zip into an empty club.",
        file=file.name,
    )
    if files is None:
        return PlaysOnly(file, file, notice)
    return PlaysOnly(files["plays.csv"], files.get("games.csv"), notice)
