import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest
from invented import log_of, play, random_log

from palmares.charts.axes import date_ticks, value_ticks
from palmares.charts.curves import curve_chart
from palmares.language import speaking
from palmares.report.page import report
from palmares.standings.curves import Curve


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.texts.append(data)


def test_sections_appear_when_asked():
    def sections(**asked):
        return [v for k, v in Page(report(random_log(1), **asked)).attributes if k == "id"]

    usual = ["standings", "curves", "strengths", "titles", "pairs", "rivals"]
    assert sections() == [*usual, "guide"]
    assert sections(compare=["club-points"], audit=True) == [*usual, "comparison", "audit", "guide"]


def test_the_report_is_named_for_its_choice_and_keeps_to_it():
    log = log_of(
        play("Ana", "Bo", game="Hive", date="2025-10-01"),
        play("Cy", "Bo", game="Go", date="2025-10-01"),
        play("Di", "Bo", game="Hive", date="2025-03-01"),
    )
    texts = Page(report(log, title="Club", game="Hive", season=2025, season_start=9, k=24)).texts
    assert {"Club · Hive · Season 2025/26", "Elo with K = 24", "Ana"} <= set(texts)
    assert not {"Cy", "Di"} & set(texts)


def test_every_title_has_a_table():
    log = log_of(*(play("Ana", "Bo", game=f"Title {number}") for number in range(70)))
    assert sum(text.startswith("Title ") for text in Page(report(log)).texts) == 70


def test_figures_and_records():
    texts = Page(report(log_of(play("Ana", "Bo")))).texts
    assert {"1508.00", "1492.00", "1–0–0", "0–0–1"} <= set(texts)


def test_nothing_is_fetched_and_names_stay_text():
    name = '<script>"x"</script>&'
    log = log_of(play(name, "Bo", game="<img src=x>"), play("Bo", name, game="Go"))
    page = Page(report(log, title=name, compare=["elo"], audit=True))
    assert name in page.texts
    assert not {"script", "img"} & set(page.tags)
    assert all(v.startswith(("#", "data:")) for k, v in page.attributes if k in ("href", "src"))


def test_an_empty_season_still_has_a_page():
    assert "Season 1999 · 0 plays · rules: elo" in Page(report(random_log(1), season=1999)).texts


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_chart_is_well_formed_and_higher_is_higher(language):
    curve = Curve(np.array([0, 10, 20]), np.array([1.0, 2.5, 2.0]), np.array([1.0, 0.5, 0.25]))
    with speaking(language):
        figure = ElementTree.fromstring(curve_chart({"A\x00<": curve}, "label"))
    paths = {path.get("class"): path.get("d") for path in figure.iter("path")}
    x, y = np.array(re.findall(r"([\d.]+),([\d.]+)", paths["line"]), float).T
    assert list(x) == [1, 50, 99]
    assert y[1] < y[2] < y[0]
    assert paths["band"].count(",") == 6


def test_a_long_curve_stays_small():
    curve = Curve(np.arange(100_000), np.sin(np.arange(100_000.0)), None)
    assert len(curve_chart({"Ana": curve}, "label", dated=False)) < 10_000


def test_ticks_are_round():
    assert [text for _, text in value_ticks(1437, 1612)] == ["1450", "1500", "1550", "1600"]
    assert [text for _, text in date_ticks(100, 1200)] == ["1971", "1972", "1973"]
    assert [text for _, text in date_ticks(5, 5)] == ["1970-01-06"]
