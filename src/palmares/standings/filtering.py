"""`Log.filter`: a log of some plays only."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from palmares.errors import InputError, did_you_mean, wrong_type
from palmares.language import _
from palmares.plays.dates import place_undated
from palmares.plays.log import Log
from palmares.plays.records import Play
from palmares.rules.policy import Policy
from palmares.standings.selection import Selection, chosen_days

CHOICES = ("player", "season", "since", "as_of", "game", "event", "location", "pace", "sides")


def filter_log(log: Log, keep: Callable[[Play], object] | None, choices: dict[str, Any]) -> Log:
    if unknown := choices.keys() - CHOICES:
        name = min(unknown)
        message = _('Plays cannot be chosen by "{name}".', name=name) + did_you_mean(name, CHOICES)
        raise InputError(f"{message} " + _("Choose from: {choices}.", choices=", ".join(CHOICES)))
    if not (keep is None or callable(keep)):
        raise wrong_type("keep", keep, 'filter(lambda play: ...), filter(game="Chess")')
    players, games = choices.pop("player", None), choices.pop("game", None)
    selection = Selection.of(only_games=games, **choices)
    kept = selection.filters.passing(log)
    first_day, end_day = chosen_days(log, Policy(), selection)
    kept &= log.day <= end_day
    if first_day is not None:
        kept &= log.day >= first_day
    if players is not None:
        present = log.entry_play[np.isin(log.player, log.find_players(players))]
        kept &= np.isin(np.arange(len(log)), present)
    if keep is not None:
        kept[kept] = [bool(keep(log.play(at))) for at in np.flatnonzero(kept).tolist()]
    log = log.select(kept)
    return log if log.dated else replace(log, moment=place_undated(log.moment, log.precision))
