"""The manual's plug-in, found on the path as an installed distribution."""

import json
import re
import sys
import tomllib
from pathlib import Path

import pytest
from commands import palmares
from invented import log_of, play, values

from palmares import InputError, load_rules, rate, testing
from palmares.rules.loading import preset

PAGE = (Path(__file__).parents[2] / "docs/plugins.md").read_text("utf-8")


def block(heading):
    return re.search(f"```{heading}\n(.*?)```", PAGE, re.DOTALL)[1]


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(**more):
        (tmp_path / "straight_line.py").write_text(block("python straight_line.py"), "utf-8")
        project = tomllib.loads(block("toml"))["project"]
        ((group, systems),) = project["entry-points"].items()
        folder = tmp_path / "palmares_straight_line-1.0.dist-info"
        folder.mkdir()
        (folder / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1.0\n")
        lines = [f"{name} = {target}" for name, target in (systems | more).items()]
        (folder / "entry_points.txt").write_text("\n".join([f"[{group}]", *lines]))
        monkeypatch.syspath_prepend(tmp_path)

    yield install
    sys.modules.pop("straight_line", None)
    preset.cache_clear()


def test_a_plugin_rates_explains_and_conforms(install):
    with pytest.raises(InputError, match="no rule set or file"):
        load_rules("straight-line")
    install()
    ranking = rate(log_of(play("Ana", "Bo"), play("Bo", "Ana")), "straight-line")
    # 1516 against 1484 expects 0.54, and so loses 32 x 0.54.
    assert values(ranking) == pytest.approx({"Ana": 1498.72, "Bo": 1501.28})
    assert ranking.explain("Ana")[1].working == "expected 54%, so -17.3"
    testing.check("straight-line")


def test_a_rule_set_extends_a_plugin_and_the_command_uses_it(install, tmp_path):
    install()
    (rules := tmp_path / "ours.toml").write_text('extends = "straight-line"\nstake = 20')
    (log := tmp_path / "duels.csv").write_text("winner,loser\nAna,Bo\n")
    outcome = palmares("rank", str(log), "--rules", str(rules), "--format", "json")
    assert [row["value"] for row in json.loads(outcome.out)["standings"]] == [1520, 1480]
    assert "straight-line" in palmares("rules").out


def test_a_plugin_cannot_replace_a_preset(install):
    install(elo="straight_line:StraightLine")
    preset.cache_clear()
    assert values(rate(log_of(play("Ana", "Bo")), "elo")) == {"Ana": 1508, "Bo": 1492}


def test_a_broken_plugin_is_named_and_leaves_the_others_working(install):
    install(missing="no_such_module:System", wrong="straight_line:np")
    with pytest.raises(InputError, match='"missing" could not be loaded: No module named'):
        load_rules("missing")
    with pytest.raises(InputError, match='"wrong" is not a rating system'):
        load_rules("wrong")
    assert load_rules("straight-line").system.stake == 16


def test_every_check_is_documented():
    assert [name for name in testing.CHECKS if f"`{name}`" not in PAGE] == []
