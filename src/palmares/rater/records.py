"""What a Rater answers with."""

from typing import NamedTuple

from palmares.rater.matches import Id


class Change(NamedTuple):
    """One player's value around one match. It is None while they have no rating."""

    player: Id
    before: float | None
    after: float | None

    @property
    def change(self) -> float:
        """Above 0 for a gain. It is 0 where the player had no rating before, or has none after."""
        return 0.0 if self.before is None or self.after is None else self.after - self.before


class PositionChange(Change):
    """A change of position, where going from 5 to 2 is a gain of 3."""

    __slots__ = ()

    @property
    def change(self) -> float:
        return 0.0 - super().change


class Rating(NamedTuple):
    player: Id
    value: float
    """NaN for someone whom the system has not rated yet, as in a `Standing`."""
    deviation: float | None
    plays: int
