"""What players expect of a rating. A system that differs by design names it in `exceptions`."""

import math
from itertools import groupby, pairwise

import numpy as np

from palmares.plays.start import StartRating
from palmares.testing.contract import hard_cases
from palmares.testing.invented import edited
from palmares.testing.subject import LATER, Subject, deviations, games, require, values


def everyone_rated(subject: Subject) -> None:
    """Everyone who has played has a rating."""
    for case, ranking in hard_cases(subject):
        require(not np.isnan(ranking.replay.value).any(), f"On {case}, a rating is NaN.")


def winner_gains(subject: Subject) -> None:
    """A sole winner's rating never falls."""
    club = subject.club()
    before = values(subject.rate(club, as_of=LATER))
    for winner, loser in pairwise(sorted(before, key=before.__getitem__, reverse=True)):
        after = values(subject.rate(club + games(winner, loser, times=1, date=LATER)))
        fell = after[winner] < before[winner] - subject.tolerance
        require(not fell, f"A win took {winner} from {before[winner]} to {after[winner]}.")


def better_place(subject: Subject) -> None:
    """Among equals, a better place never earns less, and the first earns more than the last."""
    finishes: list[tuple[str, ...]] = [("A", "B")]
    if not subject.abilities.duels_only:
        finishes = [("A", "B", "C", "D", "E"), ("A", "B", "?C", "?D")]
    for finish in finishes:
        _require_descending(subject, finish)


def better_place_with_ties(subject: Subject) -> None:
    """Among equals, a shared place never earns less than a worse one."""
    if not subject.abilities.duels_only:
        _require_descending(subject, ("A=B", "C", "D", "E"))


def _require_descending(subject: Subject, finish: tuple[str, ...]) -> None:
    after = list(values(subject.rate(games(*finish))).values())
    ordered = all(better >= worse - subject.tolerance for better, worse in pairwise(after))
    require(ordered and after[0] > after[-1], f"Equals who finish {finish} have {after}.")


def even_draw(subject: Subject) -> None:
    """Draws between equals leave their ratings alone."""
    after = values(subject.rate(games("Ana=Bo")))
    level = after["Bo"] if math.isnan(subject.newcomer) else subject.newcomer
    subject.same(after, {"Ana": level, "Bo": level}, "Draws between equals moved a rating")


def mirror(subject: Subject) -> None:
    """Between equals, the loser gives up what the winner gains."""
    if not subject.abilities.points:
        level = values(subject.rate(games("Ana=Bo")))["Ana"]
        after = values(subject.rate(games("Ana", "Bo")))
        gain, loss = after["Ana"] - level, level - after["Bo"]
        rounding = 1 if gain.is_integer() and loss.is_integer() else subject.tolerance
        require(abs(gain - loss) <= rounding, f"The winner gains {gain}; the loser loses {loss}.")


def unplaced(subject: Subject) -> None:
    """An unplaced side has lost to every placed one, and has not drawn with other unplaced ones."""
    beaten, left_out = (subject.rate(games("Ana", loser)) for loser in ("Bo", "?Bo"))
    subject.same_ratings(left_out, beaten, "Being unplaced in a duel is not a loss")
    if not (subject.abilities.duels_only or subject.abilities.points):
        tied, unknown = (
            values(subject.rate(games("Bo", "Cy") + games("Ana", *rest, date=LATER)))
            for rest in (["Bo=Cy"], ["?Bo", "?Cy"])
        )
        differ = abs(tied["Cy"] - unknown["Cy"]) > subject.tolerance
        require(differ, "Two unplaced sides were rated as if they had drawn.")


def shift(subject: Subject) -> None:
    """Raising every starting rating by the same amount raises every result by it."""
    if subject.abilities.start:
        club = subject.club()
        players = sorted({entry.player for play in club for entry in play.entries})
        step = math.ceil(subject.unit)
        low, high = (
            values(subject.rate(club, [StartRating(name, level) for name in players]))
            for level in (subject.centre, subject.centre + step)
        )
        wanted = {name: value + step for name, value in low.items()}
        subject.same(high, wanted, f"Starting {step} higher did not end {step} higher")


def rising_chances(subject: Subject) -> None:
    """The further ahead a player starts, the better their chances."""
    if subject.abilities.start:
        scores = []
        for gap in (0, 0.5, 1, 4):
            ahead = round(subject.centre + gap * subject.unit)
            start = [StartRating("Ana", ahead), StartRating("Bo", round(subject.centre))]
            scores += subject.forecast(subject.rate(games("Ana", "Bo"), start)).score[:1].tolist()
        rising = scores == sorted(scores) and math.isclose(scores[0], 0.5) and scores[-1] > 0.5
        require(rising, f"From level, as the gap widens, the chances are {scores}.")


def evidence(subject: Subject) -> None:
    """More plays make a rating surer."""
    if subject.abilities.deviation:
        once, often = (
            deviations(subject.rate((games("Ana", "Bo") + games("Bo", "Ana")) * rounds))["Ana"]
            for rounds in (1, 2)
        )
        require(often < once, f"Twice the plays took the deviation from {once} to {often}.")


def idleness(subject: Subject) -> None:
    """Time without plays keeps each rating, and never lowers its deviation."""
    now, later = subject.rate(subject.club()), subject.rate(subject.club(), as_of=LATER)
    subject.same(values(later), values(now), "Idleness moved a rating")
    for name, deviation in deviations(now).items():
        fell = deviations(later)[name] < deviation - subject.tolerance
        require(not fell, f"Idleness lowered the deviation of {name}.")


def separate_groups(subject: Subject) -> None:
    """Adding players who never meet the others changes nobody else."""
    club = subject.club()
    strangers = edited(subject.club(2), lambda entry: entry._replace(player=f"New {entry.player}"))
    alone, together = (subject.rate(plays, as_of=LATER) for plays in (club, club + strangers))
    subject.same_ratings(together, alone, "A separate group changed a rating")


def settled_past(subject: Subject) -> None:
    """Later plays leave earlier ratings alone, unless the system is a whole-history fit."""
    if not subject.abilities.whole_history:
        club = subject.club()
        earlier = subject.rate(club).working.after
        later = subject.rate(club + games("P0", "P1", date=LATER)).working.after[: len(earlier)]
        same = np.allclose(later, earlier, rtol=0, atol=subject.tolerance, equal_nan=True)
        require(same, "Later plays changed an earlier rating.")


def order_within_period(subject: Subject) -> None:
    """Where plays are rated together, by period or in one fit, a day's order does not matter."""
    period = getattr(subject.system, "period", "day" if subject.abilities.whole_history else "play")
    if period != "play":
        club = subject.club()
        days = [list(plays) for _, plays in groupby(club, lambda play: play.date)]
        other = subject.rate([play for plays in days for play in reversed(plays)])
        subject.same_ratings(other, subject.rate(club), "The order of a day's plays mattered")


CHECKS = (
    *(everyone_rated, winner_gains, better_place, better_place_with_ties, even_draw, mirror),
    *(unplaced, shift, rising_chances, evidence, idleness, separate_groups, settled_past),
    order_within_period,
)
