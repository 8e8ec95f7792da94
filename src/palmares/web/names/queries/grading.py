"""Which titles to grade first, and what the grading of many titles did."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from palmares.plays.log import Log
from palmares.plays.titles import GRADE_WORDS
from palmares.web.boards.queries.calendar import Calendar
from palmares.web.boards.queries.tables import Scope
from palmares.web.core.names import Names
from palmares.web.core.snapshot import Snapshot
from palmares.web.core.words import _, ngettext
from palmares.web.models import Facts, Title

_MOST_NAMED = 20


class Listed(NamedTuple):
    title: Title
    plays: int
    """Those that grades would count in: not solo or co-operative ones."""
    waiting: int
    """Of an ungraded title, its plays in the latest season of a board that uses grades."""


def titles_to_grade(club: Snapshot, scopes: list[Scope]) -> list[Listed]:
    """Ungraded titles first, starting with those that this season needs most."""
    plays, this_season = _rated_plays(club.log), Counter[str]()
    for scope in scopes:
        # With a fallback, so that the plays which wait for grades are counted too.
        rules = scope.rules.updated({"ungraded": (0, 0, 0)})
        season = Calendar.of(scope).default(club.log)
        this_season |= _rated_plays(replace(scope, rules=rules).current_log(club, season))
    listed = [
        Listed(row, plays[row.name], 0 if row.graded().grades else this_season[row.name])
        for row in Title.objects.filter(same_as=None).exclude(id__in=club.titles.unused)
    ]
    return sorted(
        listed,
        key=lambda row: (bool(row.title.graded().grades), -row.waiting, -row.plays, row.title.key),
    )


def _rated_plays(log: Log) -> Counter[str]:
    counts = np.bincount(log.game[log.rated], minlength=len(log.titles)).tolist()
    return Counter({title.name: n for title, n in zip(log.titles, counts, strict=True)})


def grading_words(outcome: Facts, names: Names) -> list[str]:
    """What was changed and then, if there is any, what matched nothing."""
    changes = [f"{names.name(each['title'])} ({_change(each)})" for each in outcome["changed"]]
    changed = _("No grade changed.")
    if changes:
        changed = ngettext(
            "{n} title changed: {titles}.",
            "{n} titles changed: {titles}.",
            len(changes),
            titles=_some(changes),
        )
    if partial := sum(_is_partial(each["after"]) for each in outcome["changed"]):
        changed += " " + _(
            "Still lacking a grade: {n}. A title's grades count only once it has all three.",
            n=partial,
        )
    if outcome["same"]:
        changed += " " + _("Already so: {n}.", n=outcome["same"])
    if not outcome["unmatched"]:
        return [changed]
    unmatched = _(
        "Matched none of the club's titles, and added without plays: {titles}. "
        "If one is misspelt, correct the file and import it again.",
        titles=_some([names.name(number) for number in outcome["unmatched"]]),
    )
    return [changed, unmatched]


def _is_partial(grades: Facts) -> bool:
    return len({grades[scale] is None for scale in GRADE_WORDS}) > 1


def _change(change: Facts) -> str:
    before, after = (
        "·".join("–" if grades[scale] is None else str(grades[scale]) for scale in GRADE_WORDS)
        for grades in (change["before"], change["after"])
    )
    parts = [after if before == "–·–·–" else f"{before} → {after}"] if before != after else []
    if (lowest := change["after"]["lowest_wins"]) != change["before"]["lowest_wins"]:
        parts.append(_("the lowest score wins") if lowest else _("the highest score wins"))
    return ", ".join(parts)


def _some(items: list[str]) -> str:
    named, rest = ", ".join(items[:_MOST_NAMED]), len(items) - _MOST_NAMED
    return _("{names} and {n} more", names=named, n=rest) if rest > 0 else named
