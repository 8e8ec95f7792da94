"""From what a member entered to a play's result. The form and the chat share this rule."""

from collections.abc import Sequence
from itertools import permutations

from palmares.errors import InputError
from palmares.formats.typed_results import NO_SCORE, Sets, read_sets
from palmares.plays import titles
from palmares.plays.places import team_scores
from palmares.plays.reasons import Reason
from palmares.plays.records import Entry, Play
from palmares.plays.sentences import in_sides
from palmares.web.core.words import _
from palmares.web.models import Scoring
from palmares.web.plays.services.storing import checked, sides_of


class Incomplete(InputError):
    """Nothing is wrong, but something has yet to be entered."""


def with_sets(play: Play, sets: Sets) -> Play:
    """The first figure of each set is that of the side that was entered first."""
    if len(sides := in_sides(play.entries)) != 2:
        raise Incomplete(_("Sets need two sides. Put the players in two teams."))
    entries = [
        entry._replace(place=None, score=won, sets=points)
        for side, won, points in zip(sides, sets.won, sets.points, strict=True)
        for entry in side
    ]
    return play._replace(entries=entries)


def require_scores(play: Play, without: Sequence[Entry] = ()) -> None:
    """A blank may be a slip. `without` are the entries that were said to have no score."""
    for side in in_sides(play.entries):
        if all(entry.score is None and entry not in without for entry in side):
            names = " + ".join(entry.player for entry in side)
            text = _("Enter the score of {side}, or {dash} for none.", side=names, dash=NO_SCORE)
            raise Incomplete(text)


def with_places(play: Play, scoring: Scoring) -> Play:
    """The checked play, with team-mates together and every place worked out."""
    log = checked(play)
    placed = log.with_titles([titles.Title(play.game, lowest_wins=scoring == Scoring.LOWEST)])
    entries = placed.play(0).entries
    if scoring == Scoring.TOGETHER:
        # A score does not say that the table beat the game.
        entries = [entry._replace(place=play.entries[0].place) for entry in entries]
    return play._replace(entries=entries)


def left_to_scores(placed: Play, scoring: Scoring, *, lowest_wins: bool) -> Play:
    """Without its places, if its title would work out the same ones: it then follows the title."""
    if not (scoring.by_score or scoring == Scoring.SETS):
        return placed
    if lowest_wins != (scoring == Scoring.LOWEST) and not placed.entries[0].sets:
        return placed
    return placed._replace(entries=[entry._replace(place=None) for entry in placed.entries])


def contradicts_scores(placed: Play, *, lowest_wins: bool) -> bool:
    """Whether a side has a better score than another, and no better place."""
    sides = sides_of(placed)
    sign = -1 if lowest_wins and not placed.entries[0].sets else 1
    scored = [
        (sign * score, side[0].place or float("inf"))
        for side, score in zip(sides, team_scores(sides), strict=True)
        if score is not None
    ]
    return any(
        score > other_score and place >= other_place != float("inf")
        for (score, place), (other_score, other_place) in permutations(scored, 2)
    )


def scoring_used(stored: Play, usual: Scoring | None, *, lowest_wins: bool) -> Scoring:
    """How a stored play was given. `usual` is its title's scoring."""
    places = {entry.place for entry in stored.entries}
    if stored.reason == Reason.COOPERATIVE and len(places) == 1:
        return Scoring.TOGETHER
    if sets_of(stored, usual) and (
        places == {None} or not contradicts_scores(stored, lowest_wins=False)
    ):
        return Scoring.SETS
    if places == {None} and any(entry.score is not None for entry in stored.entries):
        return Scoring.LOWEST if lowest_wins else Scoring.HIGHEST
    is_winner = places == {1, None} or (places == {1} and usual == Scoring.WINNER)
    return Scoring.WINNER if is_winner else Scoring.ORDER


def sets_of(stored: Play, usual: Scoring | None) -> Sets | None:
    """None unless the play can be typed as sets again, and come out the same."""
    if len(sides := sides_of(stored)) != 2:
        return None
    first, second = team_scores(sides)
    if first is None or second is None or first % 1 or second % 1:
        return None
    sets = Sets((int(first), int(second)), (tuple(sides[0][0].sets), tuple(sides[1][0].sets)))
    level_but_placed = first == second and sides[0][0].place != sides[1][0].place
    if level_but_placed or not (sets.points[0] or usual == Scoring.SETS):
        return None
    try:
        return sets if read_sets(sets.text) == sets else None
    except InputError:
        return None
