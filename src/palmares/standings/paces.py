"""Blitz and classical chess are different skills, so a table says when it mixes them."""

import numpy as np

from palmares.arrays import Bools
from palmares.errors import InputError
from palmares.language import _
from palmares.plays.fields import PACES
from palmares.plays.log import Log
from palmares.remedies import Code, advise, joined


def _plays_by_pace(log: Log) -> dict[str, Bools]:
    """The rated plays of each pace that has any, slowest first."""
    stated = [pace for pace in PACES if pace in log.pace.values]
    plays = {pace: log.pace.map(pace.__eq__, np.bool_) & log.rated for pace in stated}
    return {pace: found for pace, found in plays.items() if found.any()}


def _listing(plays: dict[str, Bools]) -> str:
    return ", ".join(f"{pace} ({np.count_nonzero(found)})" for pace, found in plays.items())


def faster_plays(log: Log) -> Bools:
    """The plays whose pace is stated, and is not the slowest in the log."""
    faster = np.zeros(len(log), np.bool_)
    for plays in list(_plays_by_pace(log).values())[1:]:
        faster |= plays
    return faster


def require_one_pace(log: Log, rules: str) -> None:
    if len(plays := _plays_by_pace(log)) > 1:
        message = _(
            "{rules} rates one pace at a time, and these plays have several: {paces}.",
            rules=rules,
            paces=_listing(plays),
        )
        raise InputError(joined(message, advise(Code.CHOOSE_PACE, pace=next(iter(plays)))))


def mixed_paces(log: Log) -> list[str]:
    """A notice of any mix. A title that never has a pace, such as Azul, is no part of it."""
    if not (plays := _plays_by_pace(log)):
        return []
    slowest, stated = next(iter(plays)), log.pace.filled()
    if (unstated := ~stated & log.rated & np.isin(log.game, log.game[stated])).any():
        plays[_("not stated")] = unstated
    if len(plays) == 1:
        return []
    notice = _("Plays of several paces are rated together: {paces}.", paces=_listing(plays))
    return [joined(notice, advise(Code.CHOOSE_PACE, pace=slowest))]
