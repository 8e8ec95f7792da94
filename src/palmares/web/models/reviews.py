"""What keeps a play from counting: disputes, and the wait for an opponent's confirmation."""

from datetime import datetime
from typing import NamedTuple

from palmares.plays.reasons import Reason
from palmares.web.models.facts import Facts


class Dispute(NamedTuple):
    member: int | None
    """None after the club has moved, as accounts do not move with it."""
    reason: str


class Review(NamedTuple):
    disputes: tuple[Dispute, ...] = ()
    since: str = ""
    """When the wait for a confirmation began, in ISO form. Blank if none is awaited."""
    author: int | None = None
    """The member who entered the result that awaits confirmation. None for a token."""

    @classmethod
    def of(cls, stored: Facts | None) -> "Review":
        if stored is None:
            return cls()
        disputes = tuple(Dispute(each["member"], each["objection"]) for each in stored["disputes"])
        return cls(disputes, stored["since"], stored["author"])

    @classmethod
    def anew(cls, on_hold: str, now: datetime) -> "Review":
        """For a play that comes from another site. Its wait for a confirmation begins again."""
        if on_hold == Reason.DISPUTED.words:
            return cls((Dispute(None, ""),))
        return cls(since=now.isoformat()) if on_hold == Reason.UNCONFIRMED.words else cls()

    def stored(self) -> Facts | None:
        """None for a play that counts."""
        disputes = [{"member": member, "objection": reason} for member, reason in self.disputes]
        return self._asdict() | {"disputes": disputes} if self.on_hold else None

    def confirmed(self) -> "Review":
        return Review(self.disputes)

    @property
    def on_hold(self) -> str:
        """Why the play does not count, in the plain form's words. Blank if it does."""
        if self.disputes:
            return Reason.DISPUTED.words
        return Reason.UNCONFIRMED.words if self.since else ""
