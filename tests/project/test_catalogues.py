"""Every sentence of the library and of the site exists in French and in Russian."""

import ast
import re
from functools import cache
from string import Formatter

import pytest
from babel.messages import pofile

from palmares import language
from palmares.rules.loading import preset, preset_names
from palmares.web.core import words

LIBRARY, WEB = language.CATALOGUES.folder.parent, words.CATALOGUES.folder.parent
# Each function that marks a sentence, and which of its arguments hold it.
MARKERS = {"_": [0], "N_": [0], "lazy_": [0], "ngettext": [0, 1], "parameter": [1]}
TAG = re.compile(r"""\{% (?:t (["'])(.+?)\1|tn "(.+?)" "(.+?)")""")


def marked_in(paths):
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(ast.Name(name), arguments) if name in MARKERS:
                    given = [arguments[at] for at in MARKERS[name]]
                    assert not isinstance(given[0], ast.JoinedStr), f"{path}:{node.lineno}"
                    if isinstance(given[0], ast.Constant):
                        texts = tuple(text.value for text in given)
                        yield texts if len(texts) > 1 else texts[0]


@cache
def library_sentences():
    paths = set(LIBRARY.rglob("*.py")) - {*WEB.rglob("*.py"), *LIBRARY.glob("cli/**/*.py")}
    return {*marked_in(paths), *(preset(name).description for name in preset_names())}


@cache
def site_sentences():
    tags = [tag for path in WEB.rglob("*.html") for tag in TAG.findall(path.read_text("utf-8"))]
    return {*marked_in(WEB.rglob("*.py")), *(text or (one, many) for _, text, one, many in tags)}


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
    for path in WEB.rglob("*.html"):
        text = re.sub(r"\{%.*?%\}|\{\{.*?\}\}", "", path.read_text("utf-8"))
        spoken = re.findall(r' (?:aria-label|placeholder|alt|title)="([^"]*)"', text)
        bare = " ".join([re.sub(r"<[^>]*>", " ", text), *spoken])
        assert set(re.findall(r"[A-Za-z]{2,}", bare)) <= names, path.name
