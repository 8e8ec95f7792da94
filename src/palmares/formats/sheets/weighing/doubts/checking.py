"""Put the doubts about a reading in order, and into words."""

from palmares.formats.sheets.detect.contents import Contents
from palmares.formats.sheets.detect.roles import name_columns
from palmares.formats.sheets.weighing.claims import Verdict
from palmares.formats.sheets.weighing.doubts.left_out import lacks_partners, players_left_out
from palmares.formats.sheets.weighing.doubts.names import marked_name, may_have_other_players
from palmares.formats.sheets.weighing.doubts.results import (
    are_mostly_level,
    mark_who_came,
    may_be_chance,
    meet_in_pairs,
    misses_own_goals,
    tells_the_loser,
)
from palmares.formats.sheets.weighing.doubts.rows import (
    may_be_no_plays,
    repeat_their_plays,
)
from palmares.formats.sheets.weighing.doubts.totals import are_totals
from palmares.language import _


def doubt_about(contents: Contents, verdict: Verdict, *, by_headers: bool) -> str:
    """Why the user must confirm this reading. Blank if they need not, or gave the players."""
    trial = verdict.trials[0]
    reading, file = trial.reading, contents.sheet.name
    if not trial.results or not set(name_columns(reading.roles, reading.shape)) <= {*contents.free}:
        return ""
    if are_totals(contents, reading):
        return _(
            "{file} seems to hold totals, such as each team's wins, rather than plays. If it "
            "does, give the results behind them.",
            file=file,
        )
    if (other := players_left_out(contents, reading)) is not None:
        return _(
            '{file}: "{name}" seems to name players too, but does not fit this reading.',
            file=file,
            name=contents.sheet.label(other),
        )
    if lacks_partners(contents, trial):
        return _(
            "{file} has pairs of opponents, but no partners. If these are doubles, add a column "
            "headed partner.",
            file=file,
        )
    if may_be_no_plays(contents, reading) or meet_in_pairs(contents, trial):
        return _(
            '{file}: it is not clear that rows with the same "{name}" are one play.',
            file=file,
            name=contents.sheet.label(reading.roles["play"][-1]),
        )
    if repeat_their_plays(contents, reading):
        return _(
            '{file}: rows with the same "{name}" have the same result. Is each another play?',
            file=file,
            name=contents.sheet.label(reading.roles["play"][0]),
        )
    if may_have_other_players(contents, trial, by_headers):
        return _("{file}: it is not clear which columns name the players.", file=file)
    if name := marked_name(trial):
        return _(
            '{file}: if the sign in "{name}" marks the winner, give the winners a column instead.',
            file=file,
            name=name,
        )
    if are_mostly_level(trial):
        return _("{file}: most of these plays would be draws.", file=file)
    if mark_who_came(trial):
        return _("{file}: most players would win each play. Do the marks say who came?", file=file)
    if tells_the_loser(contents, trial):
        return _(
            "{file}: the first side would win every play, under a header of losses.", file=file
        )
    by_chance = verdict.settled and not by_headers and may_be_chance(contents, verdict)
    if by_chance or misses_own_goals(contents, trial):
        return _("{file}: it is not clear which columns say who won.", file=file)
    return ""
