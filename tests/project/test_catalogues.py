"""Every sentence of the library and of the site exists in French and in Russian."""

import re
from string import Formatter

import pytest
from babel.messages import pofile
from translations import SITE, library_sentences, site_sentences, update

from palmares import language
from palmares.web.core import words


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def options(text):
    return set(re.findall(r" --[a-z-]+", text))


@pytest.mark.parametrize(("code", "plurals"), [("fr", 2), ("ru", 3)])
@pytest.mark.parametrize(
    ("catalogues", "sentences"),
    [(language.CATALOGUES, library_sentences), (words.CATALOGUES, site_sentences)],
    ids=["library", "site"],
)
def test_a_catalogue_holds_exactly_its_sentences(catalogues, sentences, code, plurals):
    path = catalogues.folder / f"{code}.po"
    with path.open("rb") as file:
        messages = [message for message in pofile.read_po(file) if message.id]
    held = {message.id for message in messages}
    faults = sorted(
        [f"missing: {text!r}" for text in sentences() - held]
        + [f"obsolete: {text!r}" for text in held - sentences()]
    )
    if faults:
        pytest.fail("\n".join([str(path), *faults]), pytrace=False)
    for message in messages:
        english = message.id[-1] if message.pluralizable else message.id
        forms = message.string if message.pluralizable else [message.string]
        assert len(forms) == (plurals if message.pluralizable else 1), english
        for form in forms:
            assert form, english
            assert fields(form) == fields(english), english
            assert options(form) == options(english), english
        assert not message.fuzzy, english


def test_no_template_holds_words_outside_the_catalogues():
    # Proper names, file names, and the classes that set a page's width.
    names = {"Palmares", "Elo", "plays", "games", "club", "csv", "xlsx", "zip", "narrow", "medium"}
    names |= {"Slack", "Discord", "Teams", "Telegram"}
    names |= {"event", "projector"}
    for path in SITE.rglob("*.html"):
        text = re.sub(r"\{%.*?%\}|\{#.*?#\}|\{\{.*?\}\}|&\w+;", "", path.read_text("utf-8"))
        spoken = re.findall(r' (?:aria-label|placeholder|alt|title)="([^"]*)"', text)
        bare = " ".join([re.sub(r"<[^>]*>", " ", text), *spoken])
        assert set(re.findall(r"[A-Za-z]{2,}", bare)) <= names, path.name


def test_updating_keeps_translations_adds_new_sentences_and_drops_old_ones(tmp_path):
    path = tmp_path / "fr.po"
    path.write_text('msgid "Draw"\nmsgstr "Nulle"\n\nmsgid "Gone"\nmsgstr "Parti"\n')
    assert update(path, {"Draw", "Win"}) == ["Win"]
    with path.open("rb") as file:
        held = {message.id: message.string for message in pofile.read_po(file) if message.id}
    assert held == {"Draw": "Nulle", "Win": ""}
