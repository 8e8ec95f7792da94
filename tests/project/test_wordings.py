"""Python, the command and the site each word a remedy in their own terms."""

import inspect
import pickle
import re
import shlex
from string import Formatter

import pytest
from commands import palmares
from translations import library_sentences, site_sentences
from uploads import log_of, outline

from palmares import InputError, load_rules, rate, read
from palmares.cli.wording import COMMAND, for_the_command
from palmares.language import speaking
from palmares.remedies import PYTHON, Code
from palmares.web.core.wording import SITE, for_the_site

FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
AMBIGUOUS = "date,winner,loser\n01/02/2025,Ana,Bo\n"


def arguments(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


def error_of(content):
    with pytest.raises(InputError) as caught:
        log_of(content)
    return caught.value


@pytest.mark.parametrize("code", Code)
def test_every_remedy_has_three_wordings(code):
    python, command, site = (each.sentences[code] for each in (PYTHON, COMMAND, SITE))
    assert arguments(python) == arguments(command) >= arguments(site)
    assert "=" not in site


def test_only_the_commands_wording_names_a_flag():
    others = (library_sentences() - set(COMMAND.sentences.values())) | site_sentences()
    assert [text for text in others if FLAG.search(str(text))] == []


def test_remedies_name_flags_and_keywords_that_exist():
    flags = set(FLAG.findall(" ".join(COMMAND.sentences.values())))
    assert flags <= set(FLAG.findall(palmares("rank", "--help").out))
    keywords = set(re.findall(r"(\w+)=", " ".join(PYTHON.sentences.values())))
    known = [inspect.signature(function).parameters for function in (read, rate)]
    known += [load_rules(name).fields for name in ("fide", "club-points")]
    assert keywords <= {name for names in known for name in names}


def test_one_error_is_worded_three_ways():
    error = pickle.loads(pickle.dumps(error_of(AMBIGUOUS)))
    assert error.problems[0].remedy == 'Give dates="day-first" or dates="month-first".'
    assert [remedy.code for remedy in error.message.remedies] == [Code.CHOOSE_DATE_ORDER]
    assert str(error) == str(error.problems[0])
    assert for_the_command(error).endswith('". Give --dates day-first or --dates month-first.')
    assert for_the_site(error).endswith("“01/02/2025 means” how the dates are written.")


def test_a_notice_is_worded_three_ways():
    notice = log_of("winner,loser\nZoé,Bo\nZoe,Bo\n").notices[-1]
    assert notice.endswith('give aliases={"OLD": "NEW"}.')
    assert for_the_command(notice).endswith("give --alias OLD=NEW.")
    assert "“Who is who”" in for_the_site(notice)


def test_a_remedy_keeps_the_language_of_its_cause():
    with speaking("fr"):
        error = error_of(AMBIGUOUS)
    assert "Indiquez --dates day-first" in for_the_command(error)


def test_a_name_that_looks_like_a_flag_is_left_alone():
    error = error_of("winner,loser\n--dates {x},--dates {x}\n")
    assert "--dates {x} appears twice" in for_the_site(error)


def test_remedies_about_columns_work_when_pasted(tmp_path):
    sheet = "Away team,Home team,Score\nAna,Bo,3-1\n"
    (path := tmp_path / "plays.csv").write_text(sheet)
    offered = re.search("Give (.*), or the other way", palmares("rank", path).err)[1]
    table = palmares("rank", path, *shlex.split(offered), "--format", "json").json()
    assert [row["player"] for row in table["standings"]] == ["Ana", "Bo"]
    columns = {"side1": "Away team", "side2": "Home team"}
    assert 'columns={"side1": "Away team", "side2": "Home team"}' in str(error_of(sheet))
    assert outline(log_of(sheet, columns=columns)) == ["Ana > Bo"]
