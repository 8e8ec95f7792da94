"""The manual's examples run, and it names everything that a rule set or a command may use."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from commands import palmares

from palmares.cli.main import COMMANDS
from palmares.rules.loading import preset, preset_names
from palmares.rules.policy import Policy

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: +(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def name_of(page):
    return str(page.relative_to(ROOT))


def check_console(block):
    for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        program, *arguments = shlex.split(command)
        assert program == "palmares"
        outcome = palmares(*arguments)
        assert outcome.code == (2 if expected.startswith("Error") else 0), outcome.err
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        outputs = (outcome.out, outcome.err, outcome.err + outcome.out)
        matches = [doctest.OutputChecker().check_output(expected, text, flags) for text in outputs]
        assert any(matches) or not expected.strip(), f"$ {command}\n{outcome.err}{outcome.out}"


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if re.search("```(python|console)", page.read_text("utf-8"))],
    ids=name_of,
)
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for language, file, block in BLOCK.findall(page.read_text("utf-8")):
        if file:
            (tmp_path / file).write_text(block, "utf-8")
        if language == "console":
            check_console(block)
        elif language == "python" and block.startswith(">>>"):
            example = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            assert not doctest.DocTestRunner().run(example, clear_globs=False).failed
            names = example.globs
        elif language == "python":
            exec(block, names)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.+)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_to_sections_find_their_headings(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text("utf-8"))
    targets = [(page.parent / file if file else page, anchor) for file, anchor in links]
    assert [(file, anchor) for file, anchor in targets if anchor not in anchors(file)] == []


def test_the_readme_links_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    pages = [page.relative_to(ROOT).as_posix() for page in (ROOT / "docs").rglob("*.md")]
    assert [page for page in pages if f"({page})" not in readme] == []


@pytest.mark.parametrize("name", preset_names())
def test_every_preset_and_parameter_is_documented(name):
    choosing = (ROOT / "docs/choosing.md").read_text("utf-8")
    link = re.search(rf"\[`{name}`\]\(([^)#]+)", choosing)
    assert link, f"docs/choosing.md does not link to {name}"
    page = (ROOT / "docs" / link[1]).read_text("utf-8")
    assert [key for key in type(preset(name).system).model_fields if f"`{key}`" not in page] == []


def test_every_policy_key_and_command_is_documented():
    rule_sets, commands = (
        (ROOT / "docs" / f"{p}.md").read_text("utf-8") for p in ("rule-sets", "commands")
    )
    assert [key for key in Policy.model_fields if f"`{key}`" not in rule_sets] == []
    assert [each.__name__ for each in COMMANDS if f"`{each.__name__}" not in commands] == []


def test_the_paths_in_the_contributors_guide_exist():
    paths = re.findall(
        r"`((?:[\w.]+/)+(?:\w+\.\w+)?)`", (ROOT / "CONTRIBUTING.md").read_text("utf-8")
    )
    bases = (ROOT, ROOT / "src/palmares", ROOT / "src/palmares/web/plays")
    assert len(paths) > 20
    assert [path for path in paths if not any((base / path).exists() for base in bases)] == []
