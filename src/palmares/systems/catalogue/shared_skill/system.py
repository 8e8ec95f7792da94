"""The system and its parameters, which are in rating points unless they say otherwise."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from palmares.language import _, number
from palmares.plays.log import Log
from palmares.systems.catalogue.shared_skill.beliefs import Normals, Submodel
from palmares.systems.catalogue.shared_skill.careers import YEAR
from palmares.systems.catalogue.shared_skill.inputs import (
    ARRIVAL,
    EXPERIENCE,
    NUMBERS,
    PRACTICE,
    REGULARITY,
    SEAT,
    SIDE_FEATURES,
)
from palmares.systems.catalogue.shared_skill.memory import Model
from palmares.systems.catalogue.shared_skill.state import SkillState
from palmares.systems.frame import Abilities, System
from palmares.systems.pairs import Pairs
from palmares.systems.parameters import parameter
from palmares.systems.replay import Forecast, Replay, Setting
from palmares.systems.shared.logistic import Q

_POINTS: dict[str, Any] = {"ge": 0, "le": 5000}
_SPREAD: dict[str, Any] = {"ge": 1, "le": 5000}
_SHARE: dict[str, Any] = {"ge": 0, "le": 1}
_SPAN: dict[str, Any] = {"ge": 1, "le": 1e9}

# Deviations in logits of what a feature is worth. The log soon outweighs them.
_ARRIVAL, _PRACTICE, _NUMBERS = 0.1, 0.2, 0.2


class SharedSkill(System):
    """One skill across all titles, with affinity, experience, form and luck learnt from the log."""

    abilities: ClassVar[Abilities] = Abilities(deviation=True, per_title=True, experience=True)

    initial: float = parameter(1500.0, "A newcomer's rating", ge=-1e9, le=1e9)
    spread: float = parameter(50.0, "How much players' levels differ", tune=(5, 300), **_SPREAD)
    affinity: float = parameter(
        55.0, "How much a player's skill differs between titles", tune=(8, 400), **_POINTS
    )
    drift: float = parameter(8.0, "How far a level wanders in a year", tune=(1, 100), **_POINTS)
    play_drift: float = parameter(
        3.0, "How far a level wanders with each play", tune=(0.5, 40), **_POINTS
    )
    form: float = parameter(26.0, "How much form comes and goes", tune=(3, 200), **_POINTS)
    form_days: float = parameter(70.0, "How many days form lasts", tune=(7, 700), **_SPAN)
    wide_spread: float = parameter(
        650.0, "How much levels differ in the wide submodel", tune=(100, 2500), **_SPREAD
    )
    wide_affinity: float = parameter(
        280.0, "How much titles differ in the wide submodel", tune=(40, 1500), **_POINTS
    )
    wide_drift: float = parameter(
        52.0, "How far a level wanders in a year in the wide submodel", tune=(5, 500), **_POINTS
    )
    streak: float = parameter(
        130.0, "How much form comes and goes in the streaky submodel", tune=(20, 900), **_POINTS
    )
    streak_days: float = parameter(
        550.0, "How many days form lasts in the streaky submodel", tune=(50, 5000), **_SPAN
    )
    streak_drift: float = parameter(
        35.0, "How far a level wanders in a year in the streaky submodel", tune=(4, 300), **_POINTS
    )
    reversion: float = parameter(
        0.2, "How fast a level wears off, per year, in the streaky submodel", tune=(0, 1), **_SHARE
    )
    experience: float = parameter(
        95.0, "How much experience of any title might be worth; 0 ignores it", **_POINTS
    )
    experience_plays: float = parameter(
        10.0, "The number of plays that brings half of that experience", tune=(1, 100), **_SPAN
    )
    regularity: float = parameter(
        30.0, "How much playing often might say of a player; 0 ignores it", **_POINTS
    )
    practice: float = parameter(
        220.0, "The first guess at what knowing a title is worth", tune=(0, 600), **_POINTS
    )
    seat: float = parameter(40.0, "How much the first seat might be worth", **_POINTS)
    home: float = parameter(
        20.0, "How much the first seat's worth differs between players", **_POINTS
    )
    luck: float = parameter(
        0.65, "How far results may move a title from its luck grade", tune=(0, 1.5), ge=0, le=3
    )
    company: float = parameter(
        0.5, "The share of their first opponents' level that newcomers get", tune=(0, 1), **_SHARE
    )
    margin: float = parameter(
        0.8, "The share of a scored result that goes by its margin", tune=(0, 1), **_SHARE
    )
    overlap: float = parameter(
        0.17, "How far a side's duels in one play repeat each other", tune=(0.02, 1), **_SHARE
    )
    memory: float = parameter(
        6000.0, "The number of plays over which the submodels are weighed", **_SPAN
    )

    def begin(self, log: Log, setting: Setting) -> SkillState:
        return SkillState(self._model(), setting)

    def replay(self, log: Log, setting: Setting) -> Replay:
        return self.begin(log, setting).replay(log, setting)

    def forecast(self, log: Log, setting: Setting, pairs: Pairs) -> Forecast:
        state = self.begin(log, setting)
        state.refuse(log)
        return state.chances(state.enter(log), pairs)

    def _model(self) -> Model:
        steady = Submodel(
            spread=Q * self.spread,
            affinity=Q * self.affinity,
            drift=Q * self.drift,
            play_drift=Q * self.play_drift,
            reversion=0.0,
            form=Q * self.form,
            form_years=self.form_days / YEAR,
            home=Q * self.home,
            luck=self.luck,
            company=self.company,
            margin=self.margin,
            overlap=self.overlap,
        )
        wide = steady._replace(
            spread=Q * self.wide_spread, affinity=Q * self.wide_affinity, drift=Q * self.wide_drift
        )
        streaky = steady._replace(
            drift=Q * self.streak_drift,
            reversion=self.reversion,
            form=Q * self.streak,
            form_years=self.streak_days / YEAR,
        )
        mean, deviation = np.zeros((2, SIDE_FEATURES))
        mean[PRACTICE] = Q * self.practice
        deviation[[EXPERIENCE, REGULARITY, SEAT]] = (
            Q * self.experience,
            Q * self.regularity,
            Q * self.seat,
        )
        deviation[[ARRIVAL, PRACTICE, NUMBERS]] = _ARRIVAL, _PRACTICE, _NUMBERS
        return Model(
            initial=self.initial,
            submodels=(steady, wide, streaky),
            coefficients=Normals(mean, deviation**2),
            experience_plays=self.experience_plays,
            memory=self.memory,
        )

    def describe(self, terms: Mapping[str, Any]) -> str:
        figures = {
            "result": number(terms["result"], trim=True),
            "expected": number(terms["expected"]),
            "earned": number(terms["earned"], sign=True),
        }
        if terms["margin"] and self.margin:
            words = _(
                "{earned} for result {result}, expected {expected}, and the margin", **figures
            )
        else:
            words = _("{earned} for result {result}, expected {expected}", **figures)
        if terms["decisiveness"] < 0.75:
            words = _("{working}, in a title where luck counts for much", working=words)
        elif terms["decisiveness"] > 1.3:
            words = _("{working}, in a title where skill tells", working=words)
        if abs(terms["meanwhile"]) >= 0.005:
            words = _(
                "{working}; {meanwhile} for time, experience and what other plays have shown",
                working=words,
                meanwhile=number(terms["meanwhile"], sign=True),
            )
        if terms["held"] >= 0.005:
            return _("{working}; held at 0, since a win never costs points", working=words)
        if terms["held"] <= -0.005:
            return _("{working}; held at 0, since last place never earns points", working=words)
        return words

    def exceptions(self) -> Mapping[str, str]:
        return {
            "separate_groups": "What a seat, experience or a title is worth is learnt from all.",
        }
