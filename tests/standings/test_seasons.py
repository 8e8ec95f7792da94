from datetime import date

import pytest

from palmares import InputError, Log, Season, rate
from palmares.language import speaking
from palmares.plays.dates import day_number
from palmares.rules.policy import Policy
from palmares.standings.seasons import find_season, season_of, seasons


@pytest.mark.parametrize(
    ("written", "start", "first", "last", "key", "name"),
    [
        (2025, 1, "2025-01-01", "2025-12-31", "2025", "2025"),
        ("2025/26", 9, "2025-09-01", "2026-08-31", "2025", "2025/26"),
        ("2025-26", 9, "2025-09-01", "2026-08-31", "2025", "2025/26"),
        ("2025-2026", 9, "2025-09-01", "2026-08-31", "2025", "2025/26"),
        ("2011-12", 9, "2011-09-01", "2012-08-31", "2011", "2011/12"),
        ("2011-12", 1, "2011-12-01", "2011-12-31", "2011-12", "December 2011"),
        ("2024-2", 9, "2024-02-01", "2024-02-29", "2024-02", "February 2024"),
        ("2025-q2", 1, "2025-04-01", "2025-06-30", "2025-Q2", "April–June 2025"),
        ("2025-H1", 9, "2025-09-01", "2026-02-28", "2025-H1", "September 2025 – February 2026"),
    ],
)
def test_a_key_gives_its_days_and_name(written, start, first, last, key, name):
    season = find_season(written, Policy(season_start=start))
    assert (str(season.first), str(season.last)) == (first, last)
    assert (season.key, season.name) == (key, name)


@pytest.mark.parametrize(
    "written", ["", "25", 0, 2025.5, "2025-13", "2025-Q5", "2025/27", "2025-02-30..2025-03-01"]
)
def test_what_is_not_a_season_is_refused(written):
    with pytest.raises(InputError, match="is not a season"):
        find_season(written, Policy())


@pytest.mark.parametrize("length", ["year", "half-year", "quarter", "month"])
@pytest.mark.parametrize("start", [1, 2, 9, 12])
def test_every_day_is_in_one_season_which_its_key_finds(length, start):
    policy = Policy(season_length=length, season_start=start)
    day = day_number(date(2010, 1, 1))
    for _ in range(30):
        season = season_of(day, policy)
        assert season.holds(day)
        assert find_season(season.key, policy) == season == season_of(season.last_day, policy)
        day = season.last_day + 1
        assert season_of(day, policy).first_day == day


def test_a_span_of_dates_is_a_season():
    span = Season.between(date(2025, 1, 10), date(2025, 3, 20))
    assert find_season("2025-01-10..2025-03-20", Policy()) == span
    assert span.name == "2025-01-10 to 2025-03-20"
    with pytest.raises(InputError, match="is after the last"):
        find_season("2025-03-20..2025-01-10", Policy())


def test_names_are_translated():
    with speaking("ru"):
        assert find_season("2025-03", Policy()).name == "март 2025"


def test_a_table_counts_only_its_season():
    days = ["2025-03-31", "2025-04-01", "2025-06-30", "2025-12-01"]
    log = Log.from_duels(["Ana"] * 4, ["Bo"] * 4, [1] * 4, days)
    found = seasons(log, Policy(season_length="quarter"))
    assert [season.key for season in found] == ["2025-Q1", "2025-Q2", "2025-Q4"]
    assert [rate(log, season=season).plays for season in found] == [1, 2, 1]
    assert rate(log, season="2025-H1").plays == 3
    assert rate(log, season=2025, season_length="month").plays == 4
