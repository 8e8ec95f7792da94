"""Who asks for a change. Every service checks that they may make it."""

from typing import NamedTuple

from palmares.errors import InputError
from palmares.web.core.words import _
from palmares.web.models import Member, Role, Token


class Forbidden(InputError):
    """The actor may not make this change."""

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("Only an organiser may do this."))


class Actor(NamedTuple):
    role: str
    member: Member | None
    """For a token, the member who issued it."""
    token: Token | None

    @classmethod
    def of(cls, member: Member) -> "Actor":
        return cls(member.role, member, None)

    @classmethod
    def of_token(cls, token: Token) -> "Actor":
        return cls(token.role, token.issuer, token)

    @property
    def organises(self) -> bool:
        return self.role == Role.ORGANISER

    @property
    def person(self) -> Member | None:
        """The member, if they act themselves or through a token of their own."""
        return None if self.token and not self.token.personal else self.member

    def require(self, role: Role) -> None:
        """An organiser may also do whatever a member may."""
        if self.role not in (role, Role.ORGANISER):
            raise Forbidden


COMMAND_LINE = Actor(Role.ORGANISER, None, None)
"""Whoever can run a command in the club's folder can also read and replace its database."""
