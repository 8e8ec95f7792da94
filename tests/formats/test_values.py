"""Dates, numbers and results as people write them."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from uploads import log_of, refusal

from palmares.formats.values.numbers import read_number, read_place, read_score, read_sum
from palmares.formats.values.results import read_result


def dated(*dates):
    return "date;winner;loser\n" + "".join(f"{date};Ana;Bo\n" for date in dates)


def dates_in(*dates, **options):
    log = log_of(dated(*dates), **options)
    return [log.date(play) for play in log.row.argsort()]


@pytest.mark.parametrize(
    "text",
    [
        *("2025-01-31", "2025/1/31", "2025.01.31", "20250131", "45688", "2025-01-31 00:00:00"),
        *("31/01/2025", "1/31/25", "31.1.25", "31. 01. 2025", "31-Jan-25", "January 31st, 2025"),
        *("Fri 31 Jan 2025", "vendredi 31 janvier 2025", "Fr., 31. Januar 2025"),
        *("31 января 2025 г.", "31 янв. 2025"),
    ],
)
def test_spellings_of_a_day(text):
    assert dates_in(text) == ["2025-01-31"]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2025-01-31T19:30:00+09:00",
            "2025-01-31 19:30",
            "1/31/2025 7:30 PM",
            "31/01/2025 à 19h30",
        ),
        *("31.01.2025 19:30 Uhr", "45688.8125", "1738351800", "1738351800000"),
        "Fri, 31 Jan 2025 19:30:00 GMT",
    ],
)
def test_spellings_of_a_time(text):
    assert dates_in(text) == ["2025-01-31 19:30:00"]


def test_partial_and_missing_dates():
    written = ("2022-??-??", "2022", "1998.05.??", "05/2021", "août 2021", "????.??.??", "")
    assert dates_in(*written) == [
        *("2022-??-??", "2022-??-??", "1998-05-??", "2021-05-??", "2021-08-??", "", ""),
    ]


def test_a_column_of_times_orders_the_day_and_one_of_durations_does_not():
    text = "date,time,winner,loser\n2025-01-31,{},Ana,Bo\n2025-01-31,{},Cy,Di\n"
    assert log_of(text.format("21:00", "19:30")).row.tolist() == [3, 2]
    assert log_of(text.format("1:30", "0:45")).row.tolist() == [2, 3]


def test_a_date_in_three_columns_and_a_weekday_beside_a_date():
    assert log_of("Jour,Mois,Année,winner,loser\n2,1,2025,Ana,Bo\n").date(0) == "2025-01-02"
    assert log_of("Day,Date,winner,loser\nThursday,2025-01-02,Ana,Bo\n").date(0) == "2025-01-02"


def test_the_date_of_a_play_is_told_from_other_dates():
    def date(header, cells):
        return log_of(f"{header},winner,loser\n{cells},Ana,Bo\n").date(0)

    assert date("Timestamp,Date", "2025-01-15 20:00:01,2025-01-13") == "2025-01-13"
    assert date("Soirée", "13/01/2025") == "2025-01-13"
    assert not date("Born", "13/01/1975")
    assert not date("Prize", "45000")


def test_a_short_year_that_may_come_first_is_not_taken_for_the_day():
    assert "may have the year first" in refusal(dated("25-01-09", "25-01-23"))
    assert dates_in("25-01-09", "25-01-23", dates="day-first") == ["2009-01-25", "2023-01-25"]
    assert dates_in("25.01.24", "25.01.25") == ["2024-01-25", "2025-01-25"]


def test_the_year_comes_first_where_the_last_number_runs_through_the_months():
    days = [f"10-{day}" for day in range(24, 31)] + [f"11-0{day}" for day in range(1, 5)]
    assert dates_in(*(f"23-{day}" for day in days)) == [f"2023-{day}" for day in days]
    # A yearly game on Christmas Eve.
    assert "year first" in refusal(dated(*(f"24-12-{year}" for year in range(12, 25))))


def test_one_date_settles_its_column():
    assert dates_in("05/09/2025", "13/09/2025", "2025-01-02")[::2] == ["2025-09-05", "2025-01-02"]
    assert dates_in("5/9/2025", "09/13/2025")[0] == "2025-05-09"
    assert dates_in("05/05/2025") == ["2025-05-05"]


def test_dotted_dates_are_day_first_unless_the_column_shows_otherwise():
    assert dates_in("05.09.2025") == ["2025-09-05"]
    assert dates_in("05.09.2025", "05.13.2025") == ["2025-05-09", "2025-05-13"]
    assert dates_in("05.09.2025", dates="month-first") == ["2025-05-09"]


@pytest.mark.parametrize("text", ["05/09/2025", "05-09-2025"])
def test_day_and_month_are_never_guessed(text):
    assert f'row 2: nothing tells the day from the month in "{text}". Give --dates' in refusal(
        dated(text)
    )
    assert dates_in(text, dates="day-first") == ["2025-09-05"]
    assert dates_in(text, dates="month-first") == ["2025-05-09"]


def test_a_column_follows_one_convention():
    both = dated("13/09/2025", "09/14/2025")
    assert "row 2" in refusal(both)
    assert "row 3" in refusal(both)
    assert 'row 3: "09/14/2025" is not a date' in refusal(both, dates="day-first")


@pytest.mark.parametrize("text", ["2025-02-30", "31/31/2025", "soon", "12", "2025-01-31 25:00"])
def test_wrong_dates(text):
    assert f'row 2: "{text}" is not a date' in refusal(dated(text))


@given(st.lists(st.dates(), min_size=1, max_size=5), st.sampled_from("/.-"))
def test_any_day_written_day_first_is_read_back(days, mark):
    written = [f"{day.day}{mark}{day.month:02}{mark}{day.year:04}" for day in days]
    assert dates_in(*written, dates="day-first") == [day.isoformat() for day in days]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("12+5", 17),
        ("27+", 27),
        ("21,7", 21.7),
        ("0--0-3", -3),
        ("6.+8", 14),
        ("3*4-1", 11),
        ("0.1+0.2", 0.3),
    ],
)
def test_sums(text, value):
    assert read_sum(text) == value


@pytest.mark.parametrize(
    "text", ["__import__('os')", "9**9**9", "1/0", "1.2.3", "LVL10", "9" * 400, "+"]
)
def test_what_is_not_a_sum(text):
    assert read_sum(text) is None


@given(st.lists(st.integers(-999, 999), min_size=1, max_size=30), st.sampled_from(["+", " + "]))
def test_a_sum_is_its_terms(terms, plus):
    assert read_sum(plus.join(map(str, terms))) == sum(terms)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(12)", -12),
        ("12-", -12),
        ("１２", 12),
        ("1e3", 1000),
        ("1'234.5", 1234.5),
        ("€ 5,50", 5.5),
    ],
)
def test_numbers(text, value):
    assert read_number(text) == value


@given(
    st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), min_size=2, max_size=7),
    st.sampled_from(["-", ":", " - "]),
    st.sampled_from([" ", ", ", ";"]),
)
def test_most_sets_wins(sets, dash, gap):
    won, lost = sum(a > b for a, b in sets), sum(a < b for a, b in sets)
    result = read_result(gap.join(f"{a}{dash}{b}" for a, b in sets))
    assert (result.first, result.second) == (won, lost) or (
        won == lost == 0 and math.isnan(result.share)
    )


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("2½-1½", (2.5, 1.5)),
        ("0,5-0,5", (0.5, 0.5)),
        ("7-6,5-7,6-5", (2, 1)),
        ("2:1 (11:5, 5:11, 11:9)", (2, 1)),
    ],
)
def test_results(text, scores):
    assert read_result(text)[1:3] == scores


@given(st.text(st.sampled_from("0123456789+-*.,:/ ()e½²x") | st.characters(), max_size=12))
def test_any_text_is_a_finite_number_or_blank_or_refused(text):
    values = [read(text) for read in (read_sum, read_score, read_place)]
    assert not any(math.isinf(value or 0) for value in [*values, *(read_result(text) or ())[:3]])
