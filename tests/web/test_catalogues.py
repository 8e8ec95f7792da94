"""Every sentence of the site exists in French and in Russian."""

import re
from string import Formatter

import pytest
from babel.messages import extract, pofile

from palmares.web.words import CATALOGUES

WEB = CATALOGUES.parent
KEYWORDS = {"_": None, "N_": None, "lazy_": None, "ngettext": (1, 2)}
TAG = re.compile(r"""\{% (?:t (["'])(.+?)\1|tn "(.+?)" "(.+?)")""")


def sentences():
    found = set()
    for path in WEB.rglob("*.py"):
        with path.open("rb") as file:
            found |= {message[1] for message in extract.extract("python", file, KEYWORDS)}
    for path in WEB.rglob("*.html"):
        found |= {
            text or (one, many) for _, text, one, many in TAG.findall(path.read_text("utf-8"))
        }
    return found


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize(("language", "plurals"), [("fr", 2), ("ru", 3)])
def test_the_catalogue_holds_exactly_the_sites_sentences(language, plurals):
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        messages = [message for message in pofile.read_po(file) if message.id]
    assert {message.id for message in messages} == sentences()
    for message in messages:
        english = message.id[-1] if message.pluralizable else message.id
        forms = message.string if message.pluralizable else [message.string]
        assert len(forms) == (plurals if message.pluralizable else 1), english
        for form in forms:
            assert form, english
            assert fields(form) == fields(english), english
        assert not message.fuzzy, english


def test_no_template_holds_words_outside_the_catalogues():
    # Proper names, file names, and the classes that set a page's width.
    names = {"Palmares", "Elo", "plays", "games", "club", "csv", "xlsx", "zip", "narrow", "medium"}
    for path in WEB.rglob("*.html"):
        text = re.sub(r"\{%.*?%\}|\{\{.*?\}\}", "", path.read_text("utf-8"))
        spoken = re.findall(r' (?:aria-label|placeholder|alt|title)="([^"]*)"', text)
        bare = " ".join([re.sub(r"<[^>]*>", " ", text), *spoken])
        assert set(re.findall(r"[A-Za-z]{2,}", bare)) <= names, path.name
