"""What a play changed on each leaderboard."""

import threading
import time
from collections import defaultdict

from palmares.web.boards.queries import play_changes as changes
from palmares.web.boards.queries import tables
from palmares.web.core import jobs
from palmares.web.plays.services import plays


def figures(number):
    found = changes.play_changes(number)
    return [(c.board.slug, c.player, c.before, c.after, c.rank) for c in found.changes]


def test_each_board_that_counts_the_play_has_its_changes(club):
    club.add_board("League", "league")
    club.add_board("Doubles", "elo", sides="teams")
    club.record("Ana", "Bo", date="2024-05-01", game="Go", unrated="practice")
    play = club.record("Bo", "Ana")
    assert figures(play.id) == [
        ("main", "Bo", 1500, 1516, 1),
        ("main", "Ana", 1500, 1484, 2),
        ("league", "Bo", 0, 3, 1),
        ("league", "Ana", 0, 0, 2),
    ]
    plays.void(club.actor, play.id)
    assert figures(play.id) == []


def test_a_slow_board_is_pending_and_the_others_answer(club, monkeypatch):
    slow, finish, rate = club.add_board("League", "league"), threading.Event(), tables.rate_scope

    def rate_slowly(snapshot, scope, *more):
        if scope.board == slow.id:
            finish.wait(60)
        return rate(snapshot, scope, *more)

    monkeypatch.setattr(tables, "rate_scope", rate_slowly)
    monkeypatch.setattr(changes, "is_slow", lambda scope: scope.board == slow.id)
    found = changes.play_changes(club.record("Ana", "Bo").id)
    finish.set()
    assert found.pending == [slow]
    assert [change.after for change in found.changes] == [1516, 1484]


def test_rules_count_as_slow_after_two_costly_tables(club, monkeypatch):
    monkeypatch.setattr(jobs, "_last_costs", defaultdict(jobs._last_costs.default_factory))
    monkeypatch.setattr(jobs, "COSTLY_SECONDS", 0.01)
    scope, rate, seen = tables.Scope.of(club.board), tables.rate_scope, []

    def rate_at_a_cost(*arguments):
        while time.thread_time() < 0.02:
            pass
        return rate(*arguments)

    monkeypatch.setattr(tables, "rate_scope", rate_at_a_cost)
    for _play in range(2):
        changes.play_changes(club.record("Ana", "Bo").id)
        seen.append(tables.is_slow(scope))
    assert seen == [False, True]
