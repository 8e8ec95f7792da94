"""A Rater must give what a replay gives, however it got there."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from palmares.plays.log import Log
from palmares.plays.records import Entry, Play
from palmares.rater.rater import Rater
from palmares.rater.records import Change
from palmares.testing.invented import TITLES
from palmares.testing.subject import Subject, deviations, values


def record(rater: Rater, play: Play) -> list[Change]:
    """Give a Rater a play whose sides are listed in the order of their seats."""
    sides: dict[str, list[Entry]] = {}
    for entry in play.entries:
        sides.setdefault(entry.team or entry.player, []).append(entry)
    firsts = [side[0] for side in sides.values()]
    scores = [entry.score for entry in firsts]
    return rater.record(
        [[entry.player for entry in side] for side in sides.values()],
        [entry.place for entry in firsts],
        play.date,
        play.game,
        scores=scores if any(score is not None for score in scores) else None,
        seated=firsts[0].seat == 1,
    )


def live(subject: Subject) -> None:
    """A Rater equals the replay: from a log or match by match, and across a save and a load."""
    if subject.abilities.whole_history:
        return
    # A system may have a quicker way for a match without scores.
    club = [play if at % 2 else _unscored(play) for at, play in enumerate(subject.club()[:24])]
    with tempfile.TemporaryDirectory() as folder:
        _follow(subject, club, 8, Path(folder, "dated"))
        _follow(subject, [play._replace(date=None) for play in club[:8]], 0, Path(folder, "bare"))


def _unscored(play: Play) -> Play:
    return play._replace(entries=[entry._replace(score=None) for entry in play.entries])


def _follow(subject: Subject, plays: Sequence[Play], first: int, path: Path) -> None:
    start = list(subject.rate(plays).setting.start.values())
    rater = Rater.from_log(Log.from_plays(plays[:first]), subject.rules, games=TITLES, start=start)
    for count in range(first + 1, len(plays) + 1):
        rater.save(path)
        rater = Rater.load(path, subject.rules)
        record(rater, plays[count - 1])
        ranking, message = (
            subject.rate(plays[:count], start),
            f"After {count} plays, a Rater differs",
        )
        ratings = {name: rater[name] for name in ranking.log.players}
        found = {name: subject.abilities.sign * row.value for name, row in ratings.items()}
        subject.same(found, values(ranking), message)
        unsure = {name: row.deviation or 0.0 for name, row in ratings.items()}
        subject.same(unsure, deviations(ranking), f"{message} (deviations)")
