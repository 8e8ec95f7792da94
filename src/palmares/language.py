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


def compile_catalogue(source: Path) -> bytes:
    """A .po file as .mo bytes. Compiling on use keeps build steps and binaries out of git."""
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with source.open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    return compiled.getvalue()


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    source = Path(__file__).parent / "locale" / f"{language}.po"
    return gettext.GNUTranslations(io.BytesIO(compile_catalogue(source)))


def _(text: str, /, **values: object) -> str:
    """Translate, then fill in the {fields}."""
    translated = _catalogue(_current.get()).gettext(text) if text else text
    return translated.format(**values) if values else translated


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a text that depends on the count {n}."""
    return _catalogue(_current.get()).ngettext(one, many, n).format(n=n, **values)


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
