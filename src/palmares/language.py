"""The library's words in English, French and Russian."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "fr": "Français", "ru": "Русский"}
_current = ContextVar("language", default="en")


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Word messages, explanations and reports in this language, on this thread."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def current_language() -> str:
    return _current.get()


@cache
def _compiled(folder: Path, language: str) -> gettext.NullTranslations:
    """Compiling a .po file on use keeps build steps and binaries out of git."""
    if language == "en":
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
    return text if _current.get() == "en" else text.replace(".", ",")


def percent(share: float) -> str:
    return _("{share}%", share=round(100 * share))


def ordinal(place: int) -> str:
    language = _current.get()
    if language == "fr":
        return "1er" if place == 1 else f"{place}e"
    if language == "ru":
        return f"{place}-е"
    teen = place % 100 in (11, 12, 13)
    return f"{place}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"
