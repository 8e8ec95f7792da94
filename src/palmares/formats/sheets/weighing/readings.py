"""Who played: weigh what the headers propose and what the cells propose, and choose or ask."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from palmares.errors import InputError
from palmares.formats.layout import Layout
from palmares.formats.sheets.detect.by_headers import Proposals, context_roles
from palmares.formats.sheets.detect.contents import ROWS, Contents, Kind
from palmares.formats.sheets.detect.evidence import Certainty, Players, Reading, Weight
from palmares.formats.sheets.detect.headers import Headers
from palmares.formats.sheets.detect.player_columns import absences
from palmares.formats.sheets.detect.roles import (
    OUTCOMES,
    TABLES,
    Roles,
    Shape,
    name_columns,
    shape_of,
)
from palmares.formats.sheets.detect.runs import in_runs
from palmares.formats.sheets.detect.sheet import Sheet
from palmares.formats.sheets.detect.sides import in_rows, shared_names
from palmares.formats.sheets.detect.tables import in_tables
from palmares.formats.sheets.vocabulary import english_words
from palmares.formats.sheets.weighing.trial import Trial
from palmares.formats.sheets.weighing.winners import Verdict, weigh_outcomes

_MOST_WAYS = 6
_FIGURES = re.compile(r"\d")
_WITH_OWN_OUTCOME = (Shape.TWO_SIDES, Shape.PARTICIPANTS, Shape.NUMBERED, Shape.LISTED)


class Readings:
    """The possible readings of one sheet. `given` holds the roles that the user has stated."""

    def __init__(self, sheet: Sheet, given: Roles, layout: Layout) -> None:
        self.sheet, self.given, self.layout = sheet, given, layout
        self.first_place = 0 if layout.places_from_zero else 1
        # Words are reworded again when a reading is tried, and then only where they are results.
        self._sample = sheet.head(ROWS)
        self.reworded = sheet.reworded(layout.values, _may_hold_words(sheet, given), absent="")
        self.contents = Contents(self.reworded, given)
        self.proposals = Proposals(self.reworded, given, self.first_place)
        self.doubts: list[InputError] = self.proposals.doubts
        """Why a reading that came near was not proposed."""
        self.ways: list[Players] = []
        """The ways found in which the sheet could say who played, the most certain first."""
        self.by_headers = False

    def attempt(self, reading: Reading) -> Trial:
        return Trial(self._sample, reading, self.layout)

    def weigh(self) -> Verdict | None:
        """The best reading and its rivals. None if no reading tells who played and who won."""
        named = self._by_headers()
        if named and (fuller := self._with_more_players(named.trials[0])):
            return Verdict([fuller, named.trials[0]], named.support, False)
        if named and named.settled:
            self.by_headers = True
            trial = named.trials[0]
            # Wrong cells under the right headers are reported row by row, so they stay.
            if self._states_players() or trial.refused or trial.valid_share >= 0.5:
                return named
        found = self._by_contents()
        if not named:
            return found
        if found and _is_another_arrangement(found.trials[0].reading, named.trials[0]):
            self.by_headers = False
            return found
        return named

    def _by_headers(self) -> Verdict | None:
        """The first reading that the headers give, unless another has more of the players."""
        if not (trials := [self.attempt(reading) for reading in self.proposals.complete]):
            return None
        fuller = [one for one in trials[1:] if one.has_more_players_than(trials[0])]
        trial = fuller[0] if fuller and not self._states_players() else trials[0]
        shape, roles = trial.reading.shape, trial.reading.roles
        if shape is Shape.PER_PLAYER:
            values = absences(self.reworded, name_columns(roles, shape))
            trial = self.attempt(trial.reading._replace(values=values))
        if shape not in _WITH_OWN_OUTCOME or name_columns(roles, shape) != _players(roles):
            return Verdict([trial], Weight.PLACE, True)
        outcome = {role: roles[role] for role in roles if role in OUTCOMES}
        players = {role: roles[role] for role in roles if role not in OUTCOMES}
        return weigh_outcomes(self.contents, shape, players, outcome, self.attempt)

    def _states_players(self) -> bool:
        return bool(self.given.keys() & {"player", "side1", "side2", "loser", "place", "score"})

    def _has_other_columns(self, reading: Reading) -> bool:
        unused = self.contents.of_kind(Kind.NAMES, Kind.NUMBERS, beside=reading.roles)
        return bool(unused) and not self._states_players()

    def _with_more_players(self, trial: Trial) -> Trial | None:
        """If two more columns hold the same names. One more may be a referee's."""
        if not self._has_other_columns(trial.reading):
            return None
        used = name_columns(trial.reading.roles, trial.reading.shape)
        groups = [one for one in shared_names(self.contents) if len(one) > len(used) + 1]
        for way in in_rows(self.contents, []) if groups else ():
            own = sorted(name_columns(way.roles, way.shape))
            verdict = self._verdict(way) if own in groups and {*used} < {*own} else None
            if verdict and verdict.trials[0].has_more_players_than(trial):
                return verdict.trials[0]
        return None

    def _by_contents(self) -> Verdict | None:
        self.ways = self._ways()
        weighed = [(way, verdict) for way in self.ways if (verdict := self._verdict(way))]
        if not weighed:
            return None
        weighed.sort(key=lambda pair: (-pair[0].certainty, -pair[1].support))
        (way, best), *others = weighed
        rivals = [
            other.trials[0]
            for other_way, other in others
            if other_way.certainty == way.certainty
            and 2 * other.support > best.support
            and not other.trials[0].same_plays_as(best.trials[0])
        ]
        clear = way.certainty == self.ways[0].certainty > Certainty.ASK
        if way.certainty is Certainty.WEAK:
            clear &= best.support >= Weight.HINTED and self._headers_tie(best.trials[0].reading)
        settled = best.settled and clear and not rivals
        return Verdict([*best.trials, *rivals], best.support, settled)

    def _headers_tie(self, reading: Reading) -> bool:
        """Whether a score's header names its side, as "host goals" does beside "host".

        One team's own record also has two columns of words: its opponents, and the grounds.
        """
        sides, scores = (
            {
                each
                for role in roles
                for at in reading.roles.get(role, ())
                for each in english_words(self.sheet.headers[at])
            }
            for roles in (("side1", "side2"), ("score1", "score2"))
        )
        return reading.shape is not Shape.TWO_SIDES or not sides.isdisjoint(scores)

    def _ways(self) -> list[Players]:
        duel, ways = self.proposals.roles_as(Shape.TWO_SIDES), []
        seats = self.proposals.roles_as(Shape.NUMBERED).get("player", [])
        if duel.keys() >= {"side1", "side2"}:
            sides = {side: duel[side] for side in ("side1", "side2")}
            # Under "red" and "blue", numbers may be the players' ids, or else the scores.
            sure = "side1" in self.given or self.contents.kind(duel["side1"][0]) is not Kind.NUMBERS
            ways.append(
                Players(Shape.TWO_SIDES, sides, Certainty.HEADERS if sure else Certainty.RUNS)
            )
        elif len(self.given.get("player", ())) > 2:
            ways.append(Players(Shape.NUMBERED, {"player": seats}, Certainty.HEADERS))
        if not self.given.keys() & {"side1", "side2", "loser"}:
            named = self.proposals.roles_as(Shape.PARTICIPANTS)
            ways += islice(in_runs(self.contents, named), _MOST_WAYS)
            try:
                ways += in_tables(self.reworded, self.contents, self.first_place)
            except InputError as doubt:
                self.doubts.append(doubt)
        if not self.given.keys() & {"player", "side1", "side2", "loser"}:
            ways += islice(in_rows(self.contents, seats), _MOST_WAYS)
        if any(way.shape is Shape.PARTICIPANTS for way in ways):
            ways = [way for way in ways if not self._same_in_next_row(way)]
        distinct = {repr(way[:2]): way for way in sorted(ways, key=lambda way: way.certainty)}
        return sorted(distinct.values(), key=lambda way: -way.certainty)[:_MOST_WAYS]

    def _same_in_next_row(self, way: Players) -> bool:
        """Beside each participant, a sheet may repeat the two teams, or name the opponent."""
        if way.shape is not Shape.TWO_SIDES:
            return False
        columns = map(self.contents.cells, name_columns(way.roles, way.shape))
        rows = [set(row) for row in zip(*columns, strict=True)]
        return 2 * sum(row == after for row, after in pairwise(rows)) >= len(rows)

    def _verdict(self, way: Players) -> Verdict | None:
        stated = self.given | way.roles
        if way.shape in TABLES:
            trial = self.attempt(Reading(way.shape, way.roles))
            return Verdict([trial], Weight.PLACE, True) if trial.results else None
        named = [
            reading.roles
            for reading in Proposals(self.reworded, stated, self.first_place).complete
            if reading.shape is way.shape
        ]
        roles = named[0] if named else context_roles(Headers(self.reworded, stated)) | stated
        players = {
            role: roles[role]
            for role in way.shape.roles
            if roles.get(role) and role not in OUTCOMES
        }
        players |= self._untitled_date(players)
        outcome = {role: roles[role] for role in OUTCOMES if named and role in roles}
        if way.roles.keys() & set(OUTCOMES):
            trial = self.attempt(Reading(way.shape, players | outcome | way.roles))
            return Verdict([trial], Weight.WINNER, True) if trial.sound else None
        verdict = weigh_outcomes(self.contents, way.shape, players, outcome, self.attempt)
        if not verdict or not verdict.trials[0].sound:
            return None
        fits = shape_of(self.reworded, verdict.trials[0].reading.roles) is way.shape
        return verdict if fits else None

    def _untitled_date(self, roles: Roles) -> Roles:
        dates = [at for at in self.contents.of_kind(Kind.DATES) if not self.sheet.headers[at]]
        return {"date": dates} if len(dates) == 1 and "date" not in roles | self.given else {}

    def by_order(self) -> Iterator[Trial]:
        """Where nothing says who won, the order of the names may. That is never taken unasked."""
        for shape, roles, certainty in sorted(
            self.ways[:2], key=lambda way: "side1" not in way.roles
        ):
            columns = name_columns(roles, shape)
            coded = any(self.contents.share(at, _FIGURES.search) > 0.5 for at in columns)
            if certainty is Certainty.WEAK and (coded or self.contents.of_kind(Kind.NUMBERS)):
                continue
            if shape is Shape.TWO_SIDES:
                sides = roles["side1"], roles["side2"]
                readings = [
                    Reading(Shape.WINNER_LOSER, {"winner": winner, "loser": loser})
                    for winner, loser in (sides, sides[::-1])
                ]
            elif shape in (Shape.NUMBERED, Shape.LISTED):
                ordered = shape if shape is Shape.LISTED else Shape.PER_PLACE
                readings = [Reading(ordered, {"place": roles["player"]})]
            else:
                continue
            for reading in readings:
                dated = reading._replace(roles=self._untitled_date({}) | reading.roles)
                if (trial := self.attempt(dated)).sound:
                    yield trial


def _is_another_arrangement(reading: Reading, failed: Trial) -> bool:
    """Whether the same names make plays in another shape, where most rows were wrong."""
    own, theirs = (name_columns(one.roles, one.shape) for one in (reading, failed.reading))
    other_shape = reading.shape is not failed.reading.shape and set(theirs) <= set(own)
    return other_shape and not failed.refused and failed.valid_share < 0.5


def _players(roles: Roles) -> list[int]:
    return [at for role in ("side1", "side2", "player") for at in roles.get(role, ())]


def _may_hold_words(sheet: Sheet, given: Roles) -> list[int]:
    """All columns but those of ids and dates, where a stated word such as 2 means itself."""
    context = context_roles(Headers(sheet, given)) | given
    kept = {at for role in ("play", "date") for at in context.get(role, ())}
    return [at for at in range(len(sheet.columns)) if at not in kept]
