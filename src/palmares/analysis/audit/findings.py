"""An audit's findings, as figures and as words that an organiser can read out."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from palmares.analysis.audit.seats import MIN_PLAYS, SeatAdvantage
from palmares.analysis.audit.skill_share import SkillShare
from palmares.language import _, number, percent
from palmares.plays.titles import GRADE_WORDS, Title

# Resampling can only repeat the results that there are, so a few lucky wins always survive it.
_LEADER_PLAYS = 10


class TitleFindings(NamedTuple):
    title: Title
    plays: int
    seat: SeatAdvantage | None
    skill: SkillShare | None

    @property
    def handicap(self) -> float:
        return self.seat.handicap if self.seat else 1.0

    @property
    def sentences(self) -> list[str]:
        """Empty for a title of which too little is known."""
        words = [seat_words(self.seat)] if self.seat else []
        if self.skill:
            words.append(_skill_words(self.skill))
            if (luck := self.title.luck) is not None:
                meaning = _(GRADE_WORDS["luck"][luck])
                words.append(
                    _("Its luck grade is {grade}: {meaning}.", grade=luck, meaning=meaning)
                )
        return words

    def as_json(self) -> dict[str, Any]:
        seat, skill = self.seat, self.skill
        return {
            "game": self.title.name,
            "plays": self.plays,
            "seat_advantage": seat and seat.advantage,
            "seat_interval": seat and [seat.low - seat.fair, seat.high - seat.fair],
            "handicap": self.handicap,
            "favourite_ahead": skill and skill.favourite_ahead,
            "favourite_interval": skill and [skill.low, skill.high],
            "luck": self.title.luck,
        }


@dataclass(frozen=True)
class Audit:
    rules: str
    trials: int
    attendance_bias: float | None
    """None where everyone attended equally."""
    leader: str
    leader_plays: int
    leader_probability: float
    games: list[TitleFindings]

    @property
    def attendance_words(self) -> str:
        if (bias := self.attendance_bias) is None:
            return _("Everyone has played equally often, so attendance cannot sway this table.")
        if abs(bias) <= 0.15:
            verdict = _("Attendance does not decide this table.")
        elif bias < 0:
            verdict = _("This table penalises those who play often.")
        elif bias < 0.4:
            verdict = _("This table favours those who play often, a little.")
        else:
            verdict = _("This table strongly favours those who play often.")
        evidence = _(
            "If every result were drawn by lot, the link between playing often and standing high "
            "would be {bias}, where 0 is none and 1 means that attendance decides everything.",
            bias=number(bias),
        )
        return f"{verdict} {evidence}"

    @property
    def leader_words(self) -> str:
        if self.leader_probability < 0.6:
            verdict = _("The lead could easily have gone to someone else.")
        elif self.leader_plays < _LEADER_PLAYS:
            verdict = _("The leader has played too little to say whether the lead is deserved.")
        elif self.leader_probability < 0.9:
            verdict = _("The lead is probably deserved.")
        else:
            verdict = _("The lead is clear.")
        evidence = _(
            "When the season is drawn again at random from its own plays, "
            "{player} still comes first {share} of the time.",
            player=self.leader,
            share=percent(self.leader_probability),
        )
        return f"{verdict} {evidence}"

    @property
    def sentences(self) -> list[str]:
        return [self.attendance_words, self.leader_words]

    def as_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules,
            "trials": self.trials,
            "attendance_bias": self.attendance_bias,
            "attendance_reason": self.attendance_words,
            "leader": self.leader,
            "leader_probability": self.leader_probability,
            "games": [findings.as_json() for findings in self.games],
        }


def seat_words(seat: SeatAdvantage) -> str:
    if seat.plays < MIN_PLAYS:
        return _("Too few plays say who started, so no handicap is suggested.")
    shares = {key: percent(getattr(seat, key)) for key in ("chance", "low", "high", "fair")}
    if seat.clear:
        return _(
            "Among equals, the first seat wins {chance} of the time ({low} to {high}) where {fair} "
            "would be fair, which suggests a handicap of {handicap}.",
            handicap=number(seat.handicap, trim=True),
            **shares,
        )
    return _(
        "There is no firm sign that the first seat matters: it wins {low} to {high} of the time "
        "where {fair} would be fair, so no handicap is suggested.",
        **shares,
    )


def _skill_words(skill: SkillShare) -> str:
    if skill.low <= 0.5:
        verdict = _("So far, skill cannot be told from luck.")
    elif skill.favourite_ahead < 0.65:
        verdict = _("Skill counts, and so does luck.")
    else:
        verdict = _("Skill decides much.")
    evidence = _(
        "Of two opponents, the favourite finishes ahead {share} of the time ({low} to {high}).",
        share=percent(skill.favourite_ahead),
        low=percent(skill.low),
        high=percent(skill.high),
    )
    return f"{verdict} {evidence}"
