"""Bring the .po catalogues up to date with the code: `python run.py translations`.

New sentences are added with an empty translation, and sentences no longer used are dropped.
"""

import io
import re
from collections.abc import Iterator
from contextlib import redirect_stderr
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_file

from palmares.language import LANGUAGES
from palmares.rules.loading import preset, preset_names

LIBRARY = Path(__file__).resolve().parents[1] / "src" / "palmares"
SITE = LIBRARY / "web"
Sentence = str | tuple[str, ...]

# Each function that marks a sentence, and which of its arguments hold it.
_MARKERS = {"_": (1,), "N_": (1,), "lazy_": (1,), "ngettext": (1, 2), "parameter": (2,)}
_EXTRACTORS = {".py": "python", ".html": "jinja2.ext:babel_extract"}
_TEMPLATE_TAG = re.compile(r"""\{% (?:t (["'])(.+?)\1|tn "(.+?)" "(.+?)")""")


def _marked(paths: set[Path]) -> Iterator[Sentence]:
    for path in paths:
        # Babel warns of every f-string among a call's values. Ruff checks the sentence itself.
        with redirect_stderr(io.StringIO()):
            found = extract_from_file(_EXTRACTORS[path.suffix], path, keywords=_MARKERS)
        yield from (sentence for _line, sentence, *_rest in found)


def library_sentences() -> set[Sentence]:
    """The command's own words are English only, but its remedies follow a translated cause."""
    paths = set(LIBRARY.rglob("*.py")) - {*SITE.rglob("*.py"), *LIBRARY.glob("cli/**/*.py")}
    paths.add(LIBRARY / "cli" / "wording.py")
    paths.update(LIBRARY.glob("report/*.html"))
    return {*_marked(paths), *(preset(name).description for name in preset_names())}


def site_sentences() -> set[Sentence]:
    templates = (path.read_text("utf-8") for path in SITE.rglob("*.html"))
    tags = [tag for template in templates for tag in _TEMPLATE_TAG.findall(template)]
    worded = (text or (one, many) for _quote, text, one, many in tags)
    return {*_marked(set(SITE.rglob("*.py"))), *worded}


def update(path: Path, sentences: set[Sentence]) -> list[str]:
    """Returns the sentences that are still to be translated."""
    catalogue = Catalog(locale=path.stem, fuzzy=False, header_comment="")
    if path.exists():
        with path.open("rb") as file:
            catalogue = pofile.read_po(file)
    template = Catalog()
    for sentence in sentences:
        template.add(sentence)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    catalogue.project, catalogue.version, catalogue.msgid_bugs_address = "Palmares", "", ""
    catalogue.last_translator = catalogue.language_team = "Palmares"
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, sort_output=True, ignore_obsolete=True)
    return [str(each.id) for each in catalogue if each.id and not any(each.string or ())]


def main() -> None:
    for folder, sentences in ((LIBRARY, library_sentences()), (SITE, site_sentences())):
        for code in sorted(LANGUAGES.keys() - {"en"}):
            path = folder / "locale" / f"{code}.po"
            for sentence in update(path, sentences):
                print(f"{path.relative_to(LIBRARY)}: to translate: {sentence}")


if __name__ == "__main__":
    main()
