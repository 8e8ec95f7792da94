"""Do the figures that a reading takes say who won?"""

from palmares.formats.sheets.detect.contents import Contents, Kind
from palmares.formats.sheets.detect.evidence import Weight
from palmares.formats.sheets.detect.hints import CONCEDED, hint
from palmares.formats.sheets.detect.roles import DUELS, Shape, name_columns
from palmares.formats.sheets.detect.runs import runs_of
from palmares.formats.sheets.vocabulary import english_words, written_words
from palmares.formats.sheets.weighing.claims import Verdict
from palmares.formats.sheets.weighing.doubts.left_out import (
    FEW_ROWS,
    MANY_COLUMNS,
    other_figures,
)
from palmares.formats.sheets.weighing.trial import Trial


def are_mostly_level(trial: Trial) -> bool:
    """Chess has many draws, but scores seldom do. The rows may be moves, or fixtures to come."""
    drawn = [one.drawn for one in trial.results.values()]
    by_scores = trial.has_points and trial.reading.roles.keys().isdisjoint(("winner", "result"))
    return by_scores and len(drawn) > 2 * FEW_ROWS and sum(drawn) > 0.6 * len(drawn)


def mark_who_came(trial: Trial) -> bool:
    """Under the players' names, a 1 that most of them get may only say who was there."""
    results = trial.results.values()
    winners, players = (
        sum(len(one.first) for one in results),
        sum(len(one.players) for one in results),
    )
    columns = (trial.sheet.columns[at] for at in trial.reading.roles.get("score", ()))
    by_marks = trial.reading.shape is Shape.PER_PLAYER and not trial.has_scores
    by_marks &= trial.reading.roles.keys().isdisjoint(("place", "winner"))
    by_marks &= all(one.mostly(str.isdecimal) for one in columns)
    return by_marks and len(results) >= FEW_ROWS and winners > 0.6 * players


def may_be_chance(contents: Contents, verdict: Verdict) -> bool:
    """Some column will look like a result, among many or in a few plays. That is not enough."""
    trial = verdict.trials[0]
    reading = trial.reading
    if winners := reading.roles.get("winner"):
        if (2 if verdict.support < Weight.SCORE else 5) * len(trial.results) < trial.plays:
            return True
        # Any count may be 0 or 1, but seldom for one player alone.
        if contents.kind(winners[0]) is not Kind.NUMBERS or not trial.has_several_winners:
            return False
    if len(other_figures(contents, reading)) < MANY_COLUMNS:
        return False
    first = contents.cells(name_columns(reading.roles, reading.shape)[0])
    a_row_each = reading.shape in DUELS and len(set(first)) == len(first)
    return verdict.support < Weight.HINTED or (a_row_each and verdict.support < Weight.WINNER)


def misses_own_goals(contents: Contents, trial: Trial) -> bool:
    """Then the players' goals do not add up to their team's score."""
    roles = trial.reading.roles
    by_sums = "team" in roles and roles.keys().isdisjoint(("winner", "result", "place"))
    by_sums &= all(
        written_words(contents.headers[at]) == ("goals",) for at in roles.get("score", ())
    )
    return by_sums and any(
        english_words(contents.headers[at]) == ("own", "score") and contents.numbers(at).any()
        for at in contents.of_kind(Kind.NUMBERS, beside=roles)
    )


def tells_the_loser(contents: Contents, trial: Trial) -> bool:
    """In a list of defeats too, many write the higher score first."""
    headers = [contents.headers[at] for at in trial.reading.roles.get("result", ())]
    said = {each for header in headers for each in english_words(header)}
    of_losses = bool(said & {"loss", "losses", "loser"}) and said.isdisjoint(("winner", "wins"))
    return of_losses and trial.first_side_always_wins


def meet_in_pairs(contents: Contents, trial: Trial) -> bool:
    """Several winners, no teams, and each row has an opponent's score: these are several duels."""
    roles = trial.reading.roles
    if not trial.has_several_winners or "team" in roles:
        return False
    runs = runs_of(contents, roles["play"])
    return any(
        hint(contents.headers[at]) == "score"
        and not CONCEDED.isdisjoint(english_words(contents.headers[at]))
        and 2 * sum(len({contents.cells(at)[row] for row in run}) > 2 for run in runs) > len(runs)
        for at in contents.of_kind(Kind.NUMBERS, beside=roles)
    )
