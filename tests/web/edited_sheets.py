"""An invented sheet that an organiser edits, and a judge who knows which row is which play."""

from collections import Counter
from copy import copy
from dataclasses import replace
from datetime import date, timedelta
from itertools import compress, count
from typing import NamedTuple

import numpy as np
from formats.test_each_play_once import sheet

import palmares
from palmares.formats.sources import Upload
from palmares.web.core.snapshot import snapshot
from palmares.web.imports.queries.asking import Answer, Asked
from palmares.web.imports.queries.fates import Fate
from palmares.web.imports.queries.pairs import questions_of
from palmares.web.imports.queries.planning import plan_import

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal"]
PLACES = ["first", "second", "third", "fourth"]
_NUMBERS = count()


class Row(NamedTuple):
    date: str
    game: str
    names: tuple
    """The winner first."""
    scores: tuple


def day_text(day):
    return str(date(2025, 1, 1) + timedelta(day))


class Sheet:
    """The rows go by the true number of their play, the oldest first. Each edit is a method."""

    def __init__(self, rng, players, *, dated, scored, sides=2):
        self.rng, self.names, self.sides = rng, NAMES[:players], sides
        self.dated, self.scored = dated, scored
        self.rows, self.dropped, self.deleted, self.old, self.edited = {}, {}, {}, set(), set()
        self.day, self.newest_first, self.order = 30, rng.random() < 0.3, None
        self.chosen = None

    def after(self, story):
        """A later copy. Spaces part the steps of the story, and colons a step's details."""
        later = copy(self)
        later.rows, later.dropped, later.deleted = map(
            dict, (self.rows, self.dropped, self.deleted)
        )
        later.old, later.edited, later.chosen = {*self.rows}, set(), None
        for step in story.split():
            name, *details = step.split(":")
            getattr(later, name)(*details)
        return later

    def new_row(self, day):
        when = (day_text(day), "Squash") if self.dated else ("", "")
        scores = (11, self.rng.randrange(10))
        if self.sides > 2:
            scores = sorted(self.rng.sample(range(20, 90), self.sides), reverse=True)
        names = self.rng.sample(self.names, self.sides)
        return Row(*when, tuple(names), tuple(scores) * self.scored)

    def append(self, rows=None):
        self.day += self.rng.choice([0, 7, 7, 7])
        for at in range(int(rows or self.rng.randint(1, 8))):
            self.day += self.rng.choice([0, 0, 0, 2]) * bool(at)
            self.rows[next(_NUMBERS)] = self.new_row(self.day)

    def next_week(self):
        """A fresh sheet under the same name."""
        size = len(self.rows)
        self.drop(size)
        self.day += 7
        self.append(size)

    def prepend(self):
        older = {next(_NUMBERS): self.new_row(1) for _ in range(self.rng.randint(1, 5))}
        self.rows = older | self.rows

    def drop(self, rows=None):
        oldest = list(self.rows)[: int(rows or self.rng.randint(1, len(self.rows) // 3))]
        self.dropped |= {number: self.rows.pop(number) for number in oldest}

    def roll(self):
        """As in "the last 40 games"."""
        rows = self.rng.randint(1, max(len(self.rows) // 2 - 1, 1))
        self.append(rows)
        self.drop(rows)

    def delete(self):
        number = self.rng.choice([n for n in self.rows if n in self.old - self.edited])
        self.deleted[number] = self.rows.pop(number)

    def restore(self):
        """The whole history again."""
        self.rows, self.dropped = self.dropped | self.rows, {}

    def bring_back(self):
        """One row returns to its place. The next fix is made to it."""
        if lost := self.deleted or self.dropped:
            self.chosen = number = self.rng.choice(list(lost))
            rows = list(self.rows.items())
            rows.insert(sum(other < number for other in self.rows), (number, lost.pop(number)))
            self.rows = dict(rows)

    def move(self, start=None, end=None):
        """The next fix is made to the row that moved."""
        rows, places = list(self.rows.items()), {"top": 0, "foot": len(self.rows) - 1}
        start, end = (places.get(at, self.rng.randrange(len(rows))) for at in (start, end))
        rows.insert(end, rows.pop(start))
        self.rows, self.chosen = dict(rows), rows[end][0]

    def sort(self, order=None):
        self.order = order or self.rng.choice(["winner", "loser", "reversed"])

    def sort_by_date(self):
        self.rows = dict(sorted(self.rows.items(), key=lambda item: item[1].date))

    def fix(self, *kinds):
        """The kinds of cell, or how many."""
        possible = ["sides", "name", *["score"] * self.scored, *["date", "title"] * self.dated]
        if not kinds or kinds[0].isdigit():
            kinds = self.rng.sample(possible, min(int(*kinds or "1"), len(possible)))
        untouched = [n for n in self.rows if n in self.old - self.edited]
        number, self.chosen = (
            self.rng.choice(untouched) if self.chosen is None else self.chosen,
            None,
        )
        for kind in kinds:
            self.rows[number] = self.fixed(self.rows[number], kind)
        self.edited.add(number)

    def fixed(self, row, kind):
        (first, second, *_others), last = row.names, row.names[-1]
        match kind:
            case "date":
                return row._replace(date=day_text(self.rng.randrange(2, self.day + 9)))
            case "later":
                self.day += 1
                return row._replace(date=day_text(self.day))
            case "title":
                return row._replace(game="Padel")
            case "sides":
                return row._replace(names=(second, first, *row.names[2:]))
            case "name":
                others = [name for name in [*self.names, f"{last}h"] if name not in row.names]
                return row._replace(names=(*row.names[:-1], self.rng.choice(others)))
        lowest = (row.scores[-1] + self.rng.randint(1, 9)) % 10
        return row._replace(scores=(*row.scores[:-1], lowest))

    def all_rows(self):
        return Counter([*self.dropped.values(), *self.rows.values()])

    def written(self):
        rows = list(self.rows.values())[:: -1 if self.newest_first else 1]
        if self.order in ("winner", "loser"):
            return sorted(rows, key=lambda row: row.names[-(self.order == "loser")])
        return rows[::-1] if self.order else rows

    def asked(self, name="plays.csv", **said):
        header = ["winner", "loser", *["winner score", "loser score"] * self.scored]
        if self.sides > 2:
            numbered = [f"{word}{n + 1}" for word in ("player", "score") for n in range(self.sides)]
            header = numbered if self.scored else PLACES[: self.sides]
        rows = [[*row[: 2 * self.dated], *row.names, *row.scores] for row in self.written()]
        lines = (",".join(map(str, row)) for row in [["date", "game"] * self.dated + header, *rows])
        file = Upload(name, sheet(*lines).encode())
        return Asked(palmares.read(file), file.name, file.data, **said)


def row_of(play):
    entries = sorted(play.entries, key=lambda entry: entry.place)
    scores = tuple(each.score for each in entries if each.score is not None)
    return Row(play.date, play.game, tuple(each.player for each in entries), scores)


class Verdict(NamedTuple):
    word: str
    said: dict
    """The true answers, as fields of `Asked`."""


def judge(before, after):
    """What importing the later copy does. A deleted row may still count.

    "right" needs no question. "asked" is right once the question about the file, and then those
    about plays, are truly answered. "one by one" needs answers about equal rows too, and "voided"
    a tick on a play that is gone from the file. "unanswerable" asks, but not about the right play.

    Where an ordinary week gives the very same bytes and nothing is asked, the club holds what that
    week would give: the sheet exactly ("as written"), or also the rows that it has just dropped
    ("as dropped"). All else is "wrong".
    """
    asked, club = after.asked(), snapshot()

    def plan_with(**said):
        return plan_import(replace(asked, **said), club)

    def is_right(plan, expected=None, deleted=after.deleted):
        expected, found = expected or after.all_rows(), _after_import(plan)
        return not (
            len(plan.held) or expected - found or found - expected - Counter(deleted.values())
        )

    plan = plan_with()
    if not len(plan.held):
        if is_right(plan):
            return Verdict("right", {})
        counted = Counter([*before.dropped.values(), *after.rows.values()])
        for dropped in _ordinary_weeks(before, after):
            if is_right(plan, counted + Counter(dropped), before.deleted):
                return Verdict("as dropped" if dropped else "as written", {})
        return Verdict("wrong", {})
    about_file = {}
    if plan.possible_copies:
        about_file = {"later_copy": True} if after.old & {*after.rows} else {"answer": Answer.NEW}
    for word, said in (("asked", about_file), ("one by one", {}), ("voided", {})):
        said = said | _true_answers(plan_with(**said) if said else plan, after)
        if word == "voided":
            said["void"] = _true_ticks(plan_with(**said), after)
        if is_right(plan_with(**said)):
            return Verdict(word, said)
    return Verdict("unanswerable", {})


def _after_import(plan):
    """The club's plays, if those that are held back were added."""
    stored, rows = (list(map(row_of, log)) for log in (plan.club.log, plan.log))
    changed, added = plan.plays(Fate.CHANGED), plan.plays(Fate.NEW, Fate.HELD, Fate.CHANGED)
    left = Counter(stored[at] for at in [*plan.found.twin[changed], *plan.voided])
    return Counter([*stored, *compress(rows, added)]) - left


def _too_many(plan, after, plays):
    """The ids of those stored plays that the club would hold once too often."""
    extra = _after_import(plan) - after.all_rows() - Counter(after.deleted.values())
    for at in plays.tolist():
        if extra[row := row_of(plan.club.log.play(at))]:
            extra[row] -= 1
            yield int(plan.stored.ids[at])


def _true_answers(plan, after):
    twins = plan.found.twin[plan.held]
    answers = dict.fromkeys(plan.stored.ids[twins].tolist(), Answer.NEW)
    answers |= dict.fromkeys(_too_many(plan, after, twins), Answer.REPLACE)
    # A row that came back edited may be shown beside another play, and its own is then chosen.
    corrected = set(_too_many(plan, after, np.union1d(twins, plan.found.missing))) - {*answers}
    edited = [after.rows[number] for number in after.edited if number in after.rows]
    for at, (pair, others) in zip(plan.held, questions_of(plan, plan.held), strict=True):
        if answers[pair.play] is Answer.NEW and row_of(plan.log.play(at)) in edited:
            answers[pair.play] = next((id for id, _words in others if id in corrected), Answer.NEW)
            corrected.discard(answers[pair.play])
    return {"answers": answers}


def _true_ticks(plan, after):
    return list(_too_many(plan, after, plan.gone))


def _ordinary_weeks(before, after):
    """The rows that were dropped, in each ordinary week that gives the very same file.

    Such a week adds later rows. It may also fix one cell, or else drop the oldest rows: as many as
    it adds, or at least three.
    """
    old, new = (each.written()[:: -1 if before.newest_first else 1] for each in (before, after))
    if before.dated and (before.order or after.order):
        # Only the dates tell the order of play.
        shared = Counter(old) & Counter(new)
        gone, came = (sorted((Counter(rows) - shared).elements()) for rows in (old, new))
        came.sort(key=lambda row: min((_cells_apart(row, each) for each in gone), default=0))
        oldest = all(row.date <= min(shared).date for row in gone)
        kept = [*shared.elements()]
        lists = [(kept + gone, kept + came), *[(gone + kept, kept + came)] * oldest]
    else:
        lists = [(old, new)]
    last = max(row.date for row in old)
    for old, new in lists:
        for dropped in range(len(old)):
            kept, added = old[dropped:], new[len(old) - dropped :]
            cells, window = sum(map(_cells_apart, kept, new)), dropped == len(added) or dropped >= 3
            if len(kept) <= len(new) and all(row.date >= last for row in added):
                yield from [old[:dropped]] * (window and not cells if dropped else cells <= 1)


def _cells_apart(one, other):
    if sorted(one.names) == sorted(other.names):
        result = (one.names, one.scores) != (other.names, other.scores)
    else:
        result = len({*one.names} - {*other.names}) + (one.scores != other.scores)
    return (one.date != other.date) + (one.game != other.game) + result
