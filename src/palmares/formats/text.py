"""The one place where a file's bytes become text."""

import locale
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from typing import NamedTuple

from palmares.errors import InputError
from palmares.formats.parts import abbreviate
from palmares.language import N_, _
from palmares.remedies import Code, advise, joined


class Encoding(NamedTuple):
    label: str
    used_in: str = ""
    """Languages and regions. Their readers are likely to meet this encoding."""


ENCODINGS = {
    "cp1252": Encoding(N_("Western")),
    "cp1251": Encoding(N_("Cyrillic")),
    "cp1250": Encoding(
        N_("Central European"), "bs cs hr hu pl ro sk sl sq sr AL BA CZ HR HU PL RO RS SI SK"
    ),
    "cp1253": Encoding(N_("Greek"), "el CY GR"),
    "cp1254": Encoding(N_("Turkish"), "az tr AZ TR"),
    "cp1255": Encoding(N_("Hebrew"), "he IL"),
    "cp1256": Encoding(N_("Arabic"), "ar fa ur AE EG IR SA"),
    "cp1257": Encoding(N_("Baltic"), "et lt lv EE LT LV"),
    "cp1258": Encoding(N_("Vietnamese"), "vi VN"),
    "cp874": Encoding(N_("Thai"), "th TH"),
    "cp932": Encoding(N_("Japanese"), "ja JP"),
    "cp949": Encoding(N_("Korean"), "ko KR"),
    "gb18030": Encoding(N_("Simplified Chinese"), "zh CN SG"),
    "big5hkscs": Encoding(N_("Traditional Chinese"), "HK MO TW"),
    "mac-roman": Encoding(N_("Macintosh")),
    "cp850": Encoding(N_("MS-DOS")),
}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32")
_ACCENTED_WORD = r"(?<![A-Za-z])[A-Za-z]{0,30}+[^\0-\x7f][^\0-@\[-`{-\x7f]{0,30}"
_MOST_WORDS = 10_000
_reader_locales: ContextVar[str | None] = ContextVar("reader_locales", default=None)


class TextFile(NamedTuple):
    name: str
    text: str
    guess: str = ""
    """The encoding, if it was guessed."""

    def notices(self) -> list[str]:
        """A guess may be wrong, so the reader is shown what it made of the accents."""
        if not self.guess:
            return []
        words = islice(re.finditer(_ACCENTED_WORD, self.text), _MOST_WORDS)
        accented = dict.fromkeys(word[0] for word in words)
        notice = _(
            "{file} is not Unicode. Its encoding was guessed to be {encoding}, which gives: "
            "{words}.",
            file=self.name,
            encoding=encoding_label(self.guess),
            words=abbreviate(list(accented) or ["…"]),
        )
        return [joined(notice, advise(Code.CHOOSE_ENCODING))]


def encoding_label(encoding: str) -> str:
    return f"{encoding} ({_(ENCODINGS[encoding].label)})"


@contextmanager
def reading_for(locales: str) -> Iterator[None]:
    """Guess encodings for a reader with these locales, such as "pl-PL,en", not the computer's."""
    token = _reader_locales.set(locales)
    try:
        yield
    finally:
        _reader_locales.reset(token)


def _likely_encodings() -> list[str]:
    """The likeliest first. Any more than the reader's own would make a wrong guess likelier."""
    locales = _reader_locales.get()
    if locales is None:
        # The variables may name a locale that is not installed. Windows has none of them.
        named = (os.environ.get(name, "") for name in ("LANGUAGE", "LC_ALL", "LC_CTYPE", "LANG"))
        locales = " ".join([*named, _windows_locale()])
    codes = set(re.split(r"[^A-Za-z]+", locales))
    local = [name for name, each in ENCODINGS.items() if codes & set(each.used_in.split())]
    # The Turkish encoding is the Western one, but for a few Icelandic letters.
    return [*([] if "cp1254" in local else ["cp1252"]), *local, "cp1251"]


def _windows_locale() -> str:
    import ctypes

    windows = getattr(ctypes, "windll", None)
    return locale.windows_locale.get(windows.kernel32.GetUserDefaultLCID(), "") if windows else ""


def decode(name: str, data: bytes, stated: str | None = None) -> TextFile:
    """Unicode is recognised for sure, so a stated encoding is for the files that are not."""
    import chardet

    likely = (*_UNICODE, *_likely_encodings())
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=likely,
        compat_names=False,
    )
    # A few names often leave two encodings level, and then the likelier one is taken.
    confidence = {guess["encoding"]: guess["confidence"] for guess in guesses}
    found = max(filter(confidence.get, likely), key=confidence.__getitem__, default=None)
    encoding = found if found and (found.startswith("utf") or not stated) else stated
    if not encoding:
        raise unknown_kind(name)
    encoding = "utf-8" if encoding == "ascii" else encoding
    try:
        text = data.decode(encoding)
    except UnicodeError:
        message = _("{file} is not text in the encoding {encoding}.", file=name, encoding=encoding)
        raise InputError(joined(message, advise(Code.CHOOSE_ENCODING))) from None
    return TextFile(name, text, encoding if encoding in ENCODINGS and not stated else "")


def unknown_kind(name: str) -> InputError:
    message = _(
        "{file} is not a kind of file that Palmares reads. Give a sheet (CSV, TSV, xlsx, xls, "
        "ods), JSON, Parquet, a BG Stats export, BoardGameGeek plays as XML, PGN or TRF.",
        file=name,
    )
    return InputError(message)
