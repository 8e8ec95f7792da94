"""The parameters in logits, and the tables that are carried from one play to the next."""

from typing import NamedTuple

import numpy as np

from palmares.systems.catalogue.shared_skill.beliefs import (
    Estimates,
    Mornings,
    Normals,
    Players,
    Submodel,
)
from palmares.systems.catalogue.shared_skill.blend import FIRST_WEIGHTS, SUBMODELS, blank_fit
from palmares.systems.catalogue.shared_skill.careers import NEW_CAREER, NEW_TITLE_CAREER, Past
from palmares.systems.catalogue.shared_skill.inputs import PLAYER_FEATURES
from palmares.systems.replay import Setting
from palmares.systems.shared.logistic import Q
from palmares.systems.state import PLAYERS, SettledState

SLOTS, TITLES, TOTALS = "slots", "titles", "totals"
NEVER = -(2**40)


class Model(NamedTuple):
    initial: float
    """In rating points."""
    submodels: tuple[Submodel, ...]
    coefficients: Normals
    experience_plays: float
    memory: float


class Memory(SettledState):
    timed = True

    def __init__(self, model: Model, setting: Setting) -> None:
        super().__init__(setting.players)
        self.model, self.game = model, setting.game
        # How many plays it has learnt from, the day of the first, and that of the last.
        self.seen, self.first_day, self.today = 0, 0, NEVER
        nan, table = np.nan, self.table

        # Per player: the starting rating and its deviation, or NaN, and the plays behind them.
        self.given = table("given", PLAYERS, (nan, nan, 0))
        columns = (("rating", nan), ("deviation", nan), ("plays", 0))
        self.used("given")[:] = [setting.starting(*column) for column in columns]

        # See `Estimates`.
        self.player_beliefs = table(
            "player_beliefs", PLAYERS, np.zeros((2, SUBMODELS, len(Players._fields)))
        )
        self.slot_beliefs = table("slot_beliefs", SLOTS, np.zeros((2, SUBMODELS, 3)))
        self.title_beliefs = table("title_beliefs", TITLES, np.zeros((2, SUBMODELS, 4)))
        self.coefficients = table("coefficients", None, [[model.coefficients] * SUBMODELS] * 2)
        self.scale = table("scale", PLAYERS, np.full(SUBMODELS, nan))
        self.slot_owner = table("slot_owner", SLOTS, (0, 0), np.int32)
        # See `Mornings`.
        self.player_morning = table("player_morning", PLAYERS, NEVER, np.int64)
        self.slot_morning = table("slot_morning", SLOTS, NEVER, np.int64)
        self.title_morning = table("title_morning", TITLES, NEVER, np.int64)
        self.fit = table("fit", None, blank_fit())
        self.opening_weights = table("opening_weights", None, FIRST_WEIGHTS)

        # See `Past`.
        self.careers = table("careers", PLAYERS, NEW_CAREER)
        self.title_careers = table("title_careers", SLOTS, NEW_TITLE_CAREER)
        self.totals = table("totals", TOTALS, np.zeros(PLAYER_FEATURES))
        self.resize(TOTALS, 1)
        # See `margins_of`.
        self.margins = table("margins", TITLES, (0, 0), width=2)

        # The last published rating: overall, or at each title if one title's table is wanted.
        self.held = table("held", PLAYERS if self.game is None else SLOTS, nan)
        # Per player: their rating, its deviation, how fast that grows, and the day of all three.
        spreads = [np.hypot(submodel.spread, submodel.form) for submodel in model.submodels]
        unsure = float(np.average(spreads, weights=FIRST_WEIGHTS)) / Q
        self.shown = table("shown", PLAYERS, (model.initial, unsure, 0, nan))
        self.used("shown")[0] = setting.starting("rating", model.initial)
        self.used("shown")[1] = setting.starting("deviation", unsure)

    @property
    def estimates(self) -> Estimates:
        return Estimates(
            self.player_beliefs,
            self.slot_beliefs,
            self.title_beliefs,
            self.coefficients,
            self.scale,
        )

    @property
    def mornings(self) -> Mornings:
        return Mornings(self.player_morning, self.slot_morning, self.title_morning)

    @property
    def past(self) -> Past:
        tables = self.given[2], self.careers, self.title_careers, self.totals
        return Past(self.seen, self.first_day, self.dated, self.model.experience_plays, *tables)
