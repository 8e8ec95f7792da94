"""Whatever is done to a sheet, its next import is exactly right or asks.

PALMARES_SEEDS=30 tries more sheets than the one of each kind that runs by default.
"""

import os
import random
from collections import Counter
from copy import copy
from itertools import count
from typing import NamedTuple

import pytest
from formats.test_each_play_once import sheet
from web.phones import sqlite_only

import palmares
from palmares.formats.sources import Upload
from palmares.web.core.snapshot import snapshot
from palmares.web.imports.queries.asking import Answer, Asked
from palmares.web.imports.queries.fates import Fate
from palmares.web.imports.queries.planning import plan_import
from palmares.web.imports.services.imports import run_import

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]
COLUMNS = ("date", "game", "winner", "loser", "winner score", "loser score")
SEEDS = range(int(os.environ.get("PALMARES_SEEDS", 1)))
_NUMBERS = count()


class Row(NamedTuple):
    date: str | None
    game: str | None
    winner: str
    loser: str
    won: int | None
    lost: int | None


class Sheet:
    """The rows go by the true number of their play, the oldest first."""

    def __init__(self, rng, players, *, dated, scored):
        self.rng, self.names, self.dated, self.scored = rng, NAMES[:players], dated, scored
        self.rows, self.dropped, self.deleted, self.edited = {}, [], [], set()
        self.day, self.newest_first, self.order = 30, rng.random() < 0.3, None

    def copy(self):
        other = copy(self)
        other.rows, other.dropped = dict(self.rows), list(self.dropped)
        other.deleted, other.edited = [], set()
        return other

    def new_row(self, day):
        date = f"2025-{1 + day // 28:02}-{1 + day % 28:02}"
        when = (date, "Squash") if self.dated else (None, None)
        scores = (11, self.rng.randrange(10)) if self.scored else (None, None)
        return Row(*when, *self.rng.sample(self.names, 2), *scores)

    def append(self, rows=None):
        self.day += 7
        for _ in range(rows or self.rng.randint(1, 8)):
            self.day += self.rng.choice([0, 0, 0, 2])
            self.rows[next(_NUMBERS)] = self.new_row(self.day)

    def prepend(self):
        older = {next(_NUMBERS): self.new_row(1) for _ in range(self.rng.randint(1, 5))}
        self.rows = older | self.rows

    def roll(self):
        """As in "the last 40 games"."""
        size = len(self.rows)
        self.append(self.rng.randint(1, max(size // 2, 1)))
        self.dropped += [self.rows.pop(number) for number in list(self.rows)[:-size]]

    def restore(self):
        """The whole history again."""
        self.rows = {next(_NUMBERS): row for row in self.dropped} | self.rows
        self.dropped = []

    def delete(self):
        self.deleted.append(self.rows.pop(self.rng.choice(list(self.rows)[1:-1])))

    def move(self):
        """A row that moves from one end to the other is like a row dropped and its result again."""
        rows, last = list(self.rows.items()), len(self.rows) - 1
        row = rows.pop(self.rng.randint(bool(self.dropped), last))
        rows.insert(self.rng.randint(1, max(last - 1, 1)), row)
        self.rows = dict(rows)

    def sort(self):
        self.order = self.rng.choice(["winner", "loser", "reversed"])

    def sort_by_date(self):
        self.rows = dict(sorted(self.rows.items(), key=lambda item: item[1].date))

    def fix(self, *kinds):
        number = self.rng.choice([n for n in self.rows if n not in self.edited])
        # With a second edit, a row that moves past the last day is like any later play.
        latest = self.day + (9 if len(kinds) == 1 else 0)
        for kind in kinds or [self.rng.choice(["sides", "name", *["score"] * self.scored])]:
            row = self.rows[number]
            others = [name for name in [*self.names, f"{row.loser}h"] if name not in row]
            self.rows[number] = row._replace(
                **{
                    "date": {"date": self.new_row(self.rng.randrange(2, latest)).date},
                    "title": {"game": "Padel"},
                    "sides": {"winner": row.loser, "loser": row.winner},
                    "name": {"loser": self.rng.choice(others)},
                    "score": {"lost": ((row.lost or 0) + self.rng.randint(1, 9)) % 10},
                }[kind]
            )
        self.edited.add(number)

    def all_rows(self):
        return Counter([*self.dropped, *self.rows.values()])

    def written(self):
        rows = list(self.rows.items())[:: -1 if self.newest_first else 1]
        if self.order in Row._fields:
            return sorted(rows, key=lambda item: getattr(item[1], self.order))
        return rows[::-1] if self.order else rows

    def asked(self, name="plays.csv", **said):
        rows = [row for _number, row in self.written()]
        used = [at for at, cell in enumerate(rows[0]) if cell is not None]
        text = sheet(*(",".join(str(row[at]) for at in used) for row in [COLUMNS, *rows]))
        file = Upload(name, text.encode())
        return Asked(palmares.read(file), file.name, file.data, **said)


def row_of(play):
    winner, loser = sorted(play.entries, key=lambda entry: entry.place)
    cells = play.date or None, play.game or None, winner.player, loser.player
    return Row(*cells, winner.score, loser.score)


def outcome(after):
    """Whether the import is "right", "asks" or is "wrong". A deleted row may still count."""
    plan = plan_import(after.asked(), snapshot())
    if len(plan.held):
        return "asks"
    stored = list(map(row_of, snapshot().log))
    for at in plan.plays(Fate.CHANGED).nonzero()[0].tolist():
        stored[plan.found.twin[at]] = row_of(plan.log.play(at))
    found = Counter([*stored, *map(row_of, plan.log.select(plan.plays(Fate.NEW)))])
    expected = after.all_rows()
    return "wrong" if expected - found or found - expected - Counter(after.deleted) else "right"


def assert_none_is_wrong(first, stories):
    """Each story is done to the first sheet. Spaces part its steps, and colons a step's edits."""
    for story in stories:
        later = first.copy()
        for step in story.split():
            name, *kinds = step.split(":")
            getattr(later, name)(*kinds)
        # A sorted sheet may lose and gain the same results, and then shows nothing.
        unseen = first.order and Counter(later.rows.values()) <= Counter(first.rows.values())
        assert unseen or outcome(later) != "wrong", (story, first.written(), later.written())


def imported(club, seed, players, size, **kind):
    first = Sheet(random.Random(f"{seed} {players} {size} {kind}"), players, **kind)
    first.append(size)
    run_import(club.actor, first.asked())
    return first


WITHOUT_DATES = [
    *("append", "prepend", "roll", "fix append", "delete append", "move append", "sort append"),
    *("roll fix", "roll delete", "roll move", "roll fix fix", "roll sort", "fix sort"),
    *("prepend fix", "restore append", "fix restore", "restore sort"),
]
SCORED = pytest.mark.parametrize("scored", [True, False], ids=["scores", "winners"])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("players", [2, 4])
@SCORED
@sqlite_only
def test_a_sheet_without_dates(club, players, scored, seed):
    """Some sheets have dropped rows before, or were sorted."""
    first = imported(
        club, seed, players + seed % 2, [40, 40, 20][seed % 3], dated=False, scored=scored
    )
    for _ in range((seed + players // 4) % 4):
        later = first.copy()
        later.roll()
        if outcome(later) == "right":
            run_import(club.actor, later.asked())
            first = later
    if seed % 5 == 4:
        first.order = "winner"
        run_import(club.actor, first.asked(answer=Answer.SAME))
    assert_none_is_wrong(first, WITHOUT_DATES)


@pytest.mark.parametrize(("players", "name"), [(2, "plays.csv"), (4, "week {}.csv")])
@sqlite_only
def test_the_last_40_winners_are_followed_without_a_question(club, players, name):
    games = imported(club, 0, players, 40, dated=False, scored=False)
    for week in range(4):
        games.roll()
        assert not run_import(club.actor, games.asked(name.format(week)))[0].held
        assert Counter(map(row_of, snapshot().log)) == games.all_rows()


FIXES = ["date", "title", "name", "sides", "date:sides", "date:name", "title:name", "date:title"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("size", [1, 12])
@SCORED
@sqlite_only
def test_a_sheet_with_dates(club, size, scored, seed):
    first = imported(club, seed, 4, min(size, [12, 3][seed % 2]), dated=True, scored=scored)
    fixes = [*FIXES, *["score", "date:score", "name:score"] * scored]
    # Nothing is left of a sheet whose only row has another date and another result.
    fixes = [fix for fix in fixes if size > 1 or "date:" not in fix]
    then = ["", "append", "sort_by_date", "append sort", "append move"]
    stories = [f"fix:{fix} {first.rng.choice(then)}" for fix in fixes]
    assert_none_is_wrong(first, ["append", "roll", *stories])


@pytest.mark.parametrize("others", [0, 5])
@sqlite_only
def test_one_duel_alone_with_a_corrected_date_is_asked_about(club, others):
    games = imported(club, 0, 4, 1 + others, dated=True, scored=True)
    number, row = games.rows.popitem()
    before = Counter(games.rows.values())
    games.rows = {number: row._replace(date="2025-06-01")}
    assert run_import(club.actor, games.asked())[0].held == 1
    run_import(club.actor, games.asked(answer=Answer.REPLACE))
    assert Counter(map(row_of, snapshot().log)) == before + games.all_rows()
