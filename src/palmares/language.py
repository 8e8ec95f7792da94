"""The library's words in English, French and Russian."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "fr": "Français", "ru": "Русский"}
# The code is written in this language, so a run in it does not have to load Babel.
_SOURCE_LANGUAGE = "en"
_current = ContextVar("language", default=_SOURCE_LANGUAGE)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Write messages, explanations and reports in this language, on this thread."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def current_language() -> str:
    return _current.get()


@cache
def _compiled(folder: Path, language: str) -> gettext.NullTranslations:
    """A .po file is compiled when first used, so there is no build step and no binary file."""
    if language == _SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (folder / f"{language}.po").open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


class Catalogues:
    """A folder with a .po file for each language but English."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def gettext(self, text: str, /, **values: object) -> str:
        """Translate, then fill in the {fields}."""
        translated = _compiled(self.folder, _current.get()).gettext(text) if text else text
        return translated.format(**values) if values else translated

    def ngettext(self, one: str, many: str, n: int, /, **values: object) -> str:
        """Translate a text that depends on the count {n}."""
        return _compiled(self.folder, _current.get()).ngettext(one, many, n).format(n=n, **values)


CATALOGUES = Catalogues(Path(__file__).parent / "locale")
_ = CATALOGUES.gettext
ngettext = CATALOGUES.ngettext


def N_(text: str) -> str:
    """Mark a text for the catalogues; `_` translates it when it is shown."""
    return text


def number(value: float, digits: int = 2, *, trim: bool = False, sign: bool = False) -> str:
    """A figure inside a sentence, with the language's decimal mark. `trim` drops final zeros."""
    text = f"{value:{'+' if sign else ''}z.{digits}f}"
    if trim and "." in text:
        text = text.rstrip("0").rstrip(".")
    return text.replace(".", _decimal_mark(_current.get()))


@cache
def _decimal_mark(language: str) -> str:
    if language == _SOURCE_LANGUAGE:
        return "."
    from babel.numbers import get_decimal_symbol

    return get_decimal_symbol(language)


def percent(share: float) -> str:
    """A share from 0 to 1 as a whole percentage."""
    from babel.numbers import format_percent

    return format_percent(round(100 * share) / 100, locale=_current.get())


def ordinal(place: int) -> str:
    language = _current.get()
    if language == "fr":
        return "1er" if place == 1 else f"{place}e"
    if language == "ru":
        return f"{place}-е"
    teen = place % 100 in (11, 12, 13)
    return f"{place}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"
