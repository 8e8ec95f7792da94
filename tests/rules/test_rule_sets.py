import math

import numpy as np
import pytest

from palmares import InputError, load_rules
from palmares.rules.loading import parse_value, preset_names, rules_toml


def test_a_file_extends_a_preset_or_another_file(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "club-points"\ncategory_scale = 5')
    (tmp_path / "ours.toml").write_text('extends = "base.toml"\nname = "Thursday"\nmin_plays = 3')
    rules = load_rules(tmp_path / "ours.toml")
    assert (rules.name, rules.preset) == ("Thursday", "club-points")
    assert (rules.system.category_scale, rules.policy.min_plays) == (5, 3)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "ours.toml"
    path.write_bytes('name = "Soirée du jeudi à Orléans"\r\nk = 24\r\n'.encode(encoding))
    assert (load_rules(path).name, load_rules(path).system.k) == ("Soirée du jeudi à Orléans", 24)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("kk = 3", 'ours.toml: "kk" is an unknown key for elo. Did you mean "k"'),
        ("k = ", "not valid TOML.*line|not valid TOML.*end of document"),
        ("k = -1", "k cannot be -1. It must be above 0"),
        ("k = nan", "finite number"),
        ("k = true", "finite number"),
        ('k = "24"', "finite number"),
        ("min_plays = 1.5", "whole number"),
        ("season_start = 13", "at most 12"),
        ("name = 3", "name must be text"),
        ('extends = "ours.toml"', "loop"),
        ('extends = "eloo"', 'Did you mean "elo"'),
        ('extends = "club-points"\nungraded = [7, 1, 1]', "at most 5"),
        ('extends = "club-points"\nungraded = [1, 1]', "right length"),
        ('extends = "club-points"\nrounding = "up"', "Choose from: 'outward', 'ceiling', 'none'"),
    ],
)
def test_bad_files(tmp_path, text, cause):
    (tmp_path / "ours.toml").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_rules(tmp_path / "ours.toml")


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"absent\.toml"):
        load_rules(tmp_path / "absent.toml")


def test_keywords_take_numpy_numbers_and_refuse_infinity():
    assert load_rules("elo", k=np.int64(24)).system.k == 24
    with pytest.raises(InputError, match="finite"):
        load_rules("elo", k=math.inf)


@pytest.mark.parametrize(
    ("text", "value"),
    [("24", 24), ("false", False), ("[3, 2, 2]", [3, 2, 2]), ('"own"', "own"), ("own", "own")],
)
def test_values_are_written_as_in_toml(text, value):
    assert parse_value(text) == value


@pytest.mark.parametrize("name", preset_names())
def test_a_written_rule_set_reads_back(tmp_path, name):
    rules = load_rules(name, name='The "best"', min_plays=7)
    (tmp_path / "saved.toml").write_text(rules_toml(rules, "a\ncomment"))
    assert load_rules(tmp_path / "saved.toml").as_json() == rules.as_json()
