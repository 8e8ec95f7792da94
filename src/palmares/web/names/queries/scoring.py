"""How each title is scored: as the club has said, or else as its plays show."""

from collections.abc import Mapping
from weakref import WeakKeyDictionary

import numpy as np

from palmares.arrays import Bools, Ints
from palmares.plays import titles
from palmares.plays.log import Log
from palmares.plays.places import UNPLACED, plays_with_sets, rank_sides
from palmares.plays.reasons import Reason
from palmares.web.core.snapshot import Snapshot
from palmares.web.core.words import lazy_
from palmares.web.models import Scoring, Title

LABELS: Mapping[Scoring, str] = {
    Scoring.ORDER: lazy_("Order"),
    Scoring.WINNER: lazy_("Winner"),
    Scoring.SETS: lazy_("Sets"),
    Scoring.HIGHEST: lazy_("Highest score"),
    Scoring.LOWEST: lazy_("Lowest score"),
    Scoring.TOGETHER: lazy_("Together"),
}
# Where fewer of a title's plays than this are of one kind, the next recording asks.
_USUAL_SHARE = 0.75
_KINDS = (Scoring.TOGETHER, Scoring.SETS, Scoring.HIGHEST, Scoring.WINNER, Scoring.ORDER)

_usual: WeakKeyDictionary[Snapshot, dict[str, Scoring]] = WeakKeyDictionary()


def scoring_of(club: Snapshot, title: Title | None) -> Scoring | None:
    """None if nobody has said, and the title has no plays or plays of several kinds."""
    if title is None:
        return None
    if club not in _usual:
        _usual[club] = _usual_scorings(club.log)
    return title.stated_scoring or _usual[club].get(title.name)


def has_sets(club: Snapshot, game: str) -> bool:
    """Whether any play of this title has the points of its sets."""
    log = club.log
    return bool(club.plays_of(game)[plays_with_sets(log.sets, log.side_play, len(log))].any())


def plays_that_would_turn(club: Snapshot, title: Title, *, lowest_wins: bool) -> Ints:
    """The ids of the plays whose places would change."""
    log = club.log.select(club.plays_of(title.name))
    turned = log.with_titles([titles.Title(title.name, lowest_wins=lowest_wins)])
    ids: Ints = log.row[_any_side(log, turned.place != log.place)]
    return ids


def _usual_scorings(log: Log) -> dict[str, Scoring]:
    follows_scores = ~_any_side(log, rank_sides(-log.side_score, log.sides) != log.place)
    is_kind = [
        log.reason.map(lambda code: code == Reason.COOPERATIVE, np.bool_),
        log.rated & plays_with_sets(log.sets, log.side_play, len(log)),
        log.rated & follows_scores,
        log.rated & _any_side(log, log.place == UNPLACED) & ~_any_side(log, log.place > 1),
        log.rated,
    ]
    # A play is of the first kind that fits. The last column counts those of no kind.
    kind = np.select(is_kind, range(len(_KINDS)), len(_KINDS))
    counts = np.zeros((len(log.titles), len(_KINDS) + 1), np.int64)
    np.add.at(counts, (log.game, kind), 1)
    return {
        title.name: _KINDS[row.argmax()]
        for title, row in zip(log.titles, counts[:, :-1], strict=True)
        if row.any() and row.max() >= _USUAL_SHARE * row.sum()
    }


def _any_side(log: Log, marked: Bools) -> Bools:
    return np.bincount(log.side_play[marked], minlength=len(log)) > 0
