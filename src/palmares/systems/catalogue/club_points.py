"""Club points: category x experience x placement x handicap, summed over a season.

Nicolas devised the scheme for a French board-game club. Rounding away from zero makes floating
point wrong about once in 300 results, so every factor here is a ratio of whole numbers.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from palmares.arrays import Floats, Ints, is_constant, reduce_runs
from palmares.errors import InputError
from palmares.language import _, number
from palmares.plays.log import Log
from palmares.plays.places import UNPLACED
from palmares.plays.titles import Title
from palmares.remedies import Code, advise, joined
from palmares.systems.frame import Abilities, Note, System, finish_words
from palmares.systems.match import Match
from palmares.systems.pairs import Pairs
from palmares.systems.parameters import parameter
from palmares.systems.replay import Forecast, Replay, Setting, Working
from palmares.systems.shared.batches import batches
from palmares.systems.shared.history import History
from palmares.systems.shared.points_curve import chances_from_points
from palmares.systems.shared.ratios import Ratio, exact, over_one_denominator, product, times
from palmares.systems.shared.totals import totals_before
from palmares.systems.state import PLAYERS, Values, within

Grade = Annotated[int, Field(ge=0, le=5)]
Step = Annotated[float, Field(ge=0, le=1000)]


class ClubPoints(System):
    abilities: ClassVar[Abilities] = Abilities(start=False, points=True, experience=True)

    category_scale: float = parameter(
        4.0, "The weight (category) of the longest and deepest title, graded 5, 5, 5", gt=0, le=1000
    )
    experience_steps: tuple[Step, ...] = parameter(
        (0.2, 0.4, 0.5),
        "What a player's first, second, third... play of a title counts; the last step holds",
        min_length=1,
    )
    loser_experience: Literal["own", "opponents"] = parameter(
        "own", "Whose experience weighs a loss of points"
    )
    rounding: Literal["outward", "ceiling", "none"] = parameter(
        "outward", "Round each play's points away from zero, upwards, or not at all"
    )
    negative_points: bool = parameter(True, "Whether a low place costs points")
    reward_attendance: bool = parameter(
        True,
        "Whether playing more earns more; if not, each play costs what a random finish earns",
    )
    ungraded: tuple[Grade, Grade, Grade] | None = parameter(
        None, "Luck, duration and difficulty for a title that has no grades"
    )

    @property
    def digits(self) -> int:
        return 2 if self.rounding == "none" else 0

    def begin(self, log: Log, setting: Setting) -> "_Totals":
        return _Totals(self, setting)

    def replay(self, log: Log, setting: Setting) -> Replay:
        self.require_grades(log, setting.first)
        value = np.zeros(setting.players)
        season = log.select(np.arange(len(log)) >= setting.first)  # Earlier plays earn nothing.
        if not setting.explain:
            self.add_points(season, value)
            return Replay(value=value)
        earlier = int(log.play_entries[setting.first])
        category, handicap = self._categories(season), _handicaps(season.handicap)
        worth, experience, placement, par = self._worth(season)
        points = product(category, handicap, worth)
        change = np.pad(self._rounded(points), (earlier, 0))
        np.add.at(value, log.player, change)
        before = totals_before(log.player, change, setting.players)
        terms = {
            "category": category.floats(),
            "experience": experience.floats(),
            "placement": placement.floats(),
            "handicap": season.handicap,
            "unrounded": points.floats(),
        }
        if par is not None:
            terms["par"] = product(category, handicap, par).floats()
        terms = {key: np.pad(term, (earlier, 0)) for key, term in terms.items()}
        return Replay(
            value=value, working=Working(before=before, after=before + change, terms=terms)
        )

    def add_points(self, log: Log, total: Floats) -> None:
        """Add these plays' points to each player's total."""
        for _start, part in batches(log):
            factors = self._categories(part), _handicaps(part.handicap), self._worth(part)[0]
            np.add.at(total, part.player, self._rounded(product(*factors)))

    def require_grades(self, log: Log, first: int = 0) -> None:
        """Titles that were played only before the season need no grades."""
        played = [log.titles[game] for game in np.flatnonzero(np.bincount(log.game[first:]))]
        if missing := [title.name for title in played if not (title.grades or self.ungraded)]:
            raise InputError(_ungraded_message(missing))

    def _categories(self, log: Log) -> Ratio:
        """Per entry. It is 0 for a title without grades."""
        played = np.flatnonzero(np.bincount(log.game))
        grades = [log.titles[game].grades or self.ungraded for game in played]
        numerator, denominator = over_one_denominator(
            [sum(grade or ()) * exact(self.category_scale) / 15 for grade in grades]
        )
        return Ratio(numerator[np.searchsorted(played, log.game)[log.entry_play]], denominator)

    def _worth(self, log: Log) -> tuple[Ratio, Ratio, Ratio, Ratio | None]:
        """Per entry: experience x placement - par, and then each of those three terms.

        Par is what a random finishing order would earn. It is None if attendance is rewarded.
        """
        play, side = log.entry_play, log.entry_side
        placement = _placements(log)
        if not self.negative_points:
            placement = Ratio(np.maximum(placement.numerator, 0), placement.denominator)
        earned = Ratio(placement.numerator[side], placement.denominator[side])
        winning, losing = self._experience(log)
        experience = Ratio(
            np.where(earned.numerator < 0, losing.numerator, winning.numerator), winning.denominator
        )
        if self.reward_attendance:
            return product(experience, earned), experience, earned, None
        sides = np.diff(log.sides)[play].astype(np.int64)
        gains = reduce_runs(np.add, np.maximum(placement.numerator, 0), log.sides)[play]
        losses = reduce_runs(np.add, np.minimum(placement.numerator, 0), log.sides)[play]
        par = times(winning.numerator, gains) + times(losing.numerator, losses)
        denominator = times(winning.denominator, earned.denominator, sides)
        worth = Ratio(times(experience.numerator, earned.numerator, sides) - par, denominator)
        return worth, experience, earned, Ratio(par, denominator)

    def _experience(self, log: Log) -> tuple[Ratio, Ratio]:
        """Per entry, the factor for a gain and the factor for a loss, over one denominator."""
        steps, unit = over_one_denominator([exact(step) for step in self.experience_steps])
        own = steps[np.minimum(log.experience, len(steps)) - 1]
        play, side = log.entry_play, log.entry_side
        opponents = (np.diff(log.play_entries)[play] - np.diff(log.entries)[side]).astype(np.int64)
        opponents_total = reduce_runs(np.add, own, log.play_entries)[play]
        opponents_total -= reduce_runs(np.add, own, log.entries)[side]
        denominator = times(opponents, unit)
        losing = times(own, opponents) if self.loser_experience == "own" else opponents_total
        return Ratio(opponents_total, denominator), Ratio(losing, denominator)

    def _rounded(self, points: Ratio) -> Floats:
        if self.rounding == "none":
            return points.floats()
        if self.rounding == "ceiling":
            return np.asarray(-(-points.numerator // points.denominator), np.float64)
        size = -(-abs(points.numerator) // points.denominator)
        return np.asarray(np.where(points.numerator < 0, -size, size), np.float64)

    def chances(self, log: Log, pairs: Pairs, value: Floats, deviation: Floats | None) -> Forecast:
        return Forecast(chances_from_points(log, pairs, value))

    def caption(self) -> str:
        return _("Club points: category x experience x placement, added up over the season")

    def notes(self) -> list[Note]:
        points = [_("Each play earns its category, times experience, times your placement.")]
        if not self.reward_attendance:
            points.append(_("What a random finish would earn is then taken off."))
        if self.rounding == "outward":
            points.append(_("The result is rounded away from zero."))
        elif self.rounding == "ceiling":
            points.append(_("The result is rounded up."))
        category = _(
            "How much a title weighs, from 0 to {most}. Long, hard games with little luck "
            "weigh most.",
            most=number(self.category_scale, trim=True),
        )
        experience = _(
            "How well your opponents know the title. Each counts {steps} on their first play "
            "of it, their second, and so on; the last figure then holds.",
            steps=" → ".join(number(step, trim=True) for step in self.experience_steps),
        )
        placement = _("What your place is worth. First place is worth the number of sides.")
        if not self.negative_points:
            placement += " " + _("No place costs points.")
        else:
            placement += " " + _("Low places cost points: four players get 4, 2, -1 and -3.")
            if self.loser_experience == "own":
                experience += " " + _("When you lose points, your own experience counts instead.")
        return [
            Note(_("Points"), " ".join(points)),
            Note(_("Category"), category),
            Note(_("Experience"), experience),
            Note(_("Placement"), placement),
        ]

    def describe(self, terms: Mapping[str, Any]) -> str:
        shown = {key: number(value, trim=True) for key, value in terms.items() if value is not None}
        finish = f"{finish_words(terms)} ({shown['placement']})"
        words = _(
            "category {category} x experience {experience} x {finish}", finish=finish, **shown
        )
        if terms["handicap"] != 1:
            words = _("{working} x handicap {handicap}", working=words, **shown)
        if terms.get("par"):
            words = _("{working}, less {par} for turning up", working=words, **shown)
        words += f" = {shown['unrounded']}"
        if abs(terms["unrounded"] - terms["change"]) < 1e-9:
            return words
        return _("{working}, rounded to {change}", working=words, **shown)


class _Totals(History):
    def __init__(self, scheme: ClubPoints, setting: Setting) -> None:
        super().__init__(scheme, setting)
        self.scheme = scheme
        self.total = self.table("total", PLAYERS, 0)
        self._points = lru_cache(4096)(partial(_entry_points, scheme))

    def refuse(self, log: Log) -> None:
        self.scheme.require_grades(log)

    def rate(self, log: Log) -> None:
        self.scheme.add_points(log, self.total)

    def takes(self, match: Match) -> bool:
        graded = match.titles[match.game].grades or self.scheme.ungraded
        return self.follows(match) and bool(graded)

    def rate_one(self, match: Match) -> list[float]:
        self.keep(match)
        last_step, total = len(self.scheme.experience_steps), self.total.data
        values: list[float] = []
        steps = tuple([n if n < last_step else last_step for n in match.experience or ()])
        shape = match.titles[match.game].grades, tuple(match.entries), tuple(match.place), steps
        for at, points in enumerate(self._points(*shape)):
            before = total[who := match.player[at]]
            total[who] = after = before + points
            values += before, after
        return values

    def values(self, players: Ints) -> Values:
        return Values(self.total[players])

    def is_sound(self) -> bool:
        return within(self.used("total"), -1e100) and super().is_sound()


def _entry_points(
    scheme: ClubPoints,
    grades: tuple[int, int, int] | None,
    entries: Sequence[int],
    place: Sequence[int],
    experience: Sequence[int],
) -> list[float]:
    """What a play of this kind earns, whoever is in it."""
    players, titles = list(range(entries[-1])), [Title("", *grades or ())]
    match = Match(list(entries), players, list(place), titles=titles, experience=list(experience))
    scheme.add_points(match.as_log(), points := np.zeros(len(players)))
    return points.tolist()


def _placements(log: Log) -> Ratio:
    """Per side. Unplaced sides share the points of the bottom places equally."""
    sides = np.diff(log.sides)[log.side_play].astype(np.int64)

    def bottom_places(count: Ints) -> Ints:
        # From last place up, places earn 2 - n, 4 - n, ... and one less while that is 1 or below.
        return count * (count + 1 - sides) - np.minimum(count, (sides + 1) // 2)

    unplaced = log.place == UNPLACED
    shared = np.maximum(reduce_runs(np.add, unplaced.astype(np.int64), log.sides), 1)[log.side_play]
    placed = bottom_places(sides - log.place + 1) - bottom_places(sides - log.place)
    return Ratio(np.where(unplaced, bottom_places(shared), placed * shared), shared)


def _handicaps(handicap: Floats) -> Ratio:
    if is_constant(handicap):
        numerator, denominator = over_one_denominator([exact(float(handicap[0]))])
        return Ratio(numerator, denominator)
    values, codes = np.unique(handicap, return_inverse=True)
    numerator, denominator = over_one_denominator([exact(value) for value in values.tolist()])
    return Ratio(numerator[codes], denominator)


def _ungraded_message(titles: list[str]) -> str:
    names = ", ".join(title or _("(no title)") for title in sorted(titles, key=str.casefold))
    cause = _("Club points needs grades for these titles: {titles}.", titles=names)
    return joined(cause, advise(Code.GRADE_TITLES), separator="\n")
