"""Answer one command, with the rights of the caller's account as it is now."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from django.urls import reverse

from palmares.errors import InputError
from palmares.web.accounts.queries.links import own_player
from palmares.web.core.actors import Actor
from palmares.web.core.jobs import NotReady, tracking_freshness
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.core.words import _
from palmares.web.integrations.chat import figures, recording
from palmares.web.integrations.chat.deadline import Attempt, Reply
from palmares.web.integrations.chat.grammar import Command, parse
from palmares.web.integrations.chat.words import Reader
from palmares.web.integrations.services import chat_links
from palmares.web.integrations.services.chat_links import Caller
from palmares.web.models import Club, Member
from palmares.web.plays.services import plays

LONGEST_COMMAND = 1000


def _help() -> str:
    examples = {
        "beat @Ana 11-7 9-11 11-5": _("a win, with or without its figures"),
        "lost to @Ana": _("a loss"),
        "drew @Ana at Chess": _("a draw. Name the title if the club has several"),
        "with @Bo beat @Ana + @Cy 2-1": _("doubles"),
        "order @Ana, me, @Bo = @Cy": _("an order of finish, here with a tie"),
        "undo": _("void the last play that you recorded"),
        "table": _("the standings. You may name a leaderboard or a title"),
        "me": _("where you stand"),
        "odds @Ana": _("your chances"),
        "unlink": _("unlink this chat from your account"),
    }
    return "\n".join(f"/palmares {typed} — {text}" for typed, text in examples.items())


@dataclass
class Call:
    caller: Caller
    text: str
    request: str
    """The service's own id for it, which a retry repeats."""
    site: str
    """The club's address, without a slash at its end."""

    @cached_property
    def member(self) -> Member | None:
        return self.caller.member()

    @cached_property
    def club(self) -> Snapshot:
        return snapshot()

    @property
    def key(self) -> str:
        parts = (self.caller.identity, self.request, self.text)
        return sha256(ascii(parts).encode()).hexdigest()

    def answer(self, attempt: Attempt) -> Reply:
        with tracking_freshness() as freshness:
            try:
                reply = self._answer(attempt)
            except NotReady:
                return Reply(_("This is still being worked out. Ask again in a moment."))
        if freshness.outdated:
            note = _("These figures lack the latest changes, which are still being counted.")
            return reply._replace(text=f"{reply.text}\n{note}")
        return reply

    def _answer(self, attempt: Attempt) -> Reply:
        if len(self.text) > LONGEST_COMMAND:
            raise InputError(_("This is too long. Record it on the site."))
        first, *rest = self.text.split() or ["help"]
        first, member = first.lower(), self.member
        # "me and Bo beat Ana and Cy" is a result.
        alone = "" if rest else first
        if first == "help":
            return Reply(_help()) if member else self._invitation(_help())
        if member and alone == "unlink":
            return self._unlink(Actor.of(member), attempt)
        if first in ("table", "odds") and ((member and member.is_active) or _is_published()):
            if first == "table":
                return Reply(figures.table(" ".join(rest), self.club, attempt))
            return Reply(figures.odds(self._command(), self.club, attempt))
        if member is None:
            return self._invitation()
        if not member.is_active:
            raise InputError(_("Your account is closed. To use another, type /palmares unlink"))
        return self._as_member(Actor.of(member), alone, attempt)

    def _as_member(self, actor: Actor, alone: str, attempt: Attempt) -> Reply:
        if alone == "link":
            return Reply(_("You are linked to the account {name}.", name=actor.member))
        if alone == "me":
            return Reply(figures.own_standings(self._player_of(), self.club, attempt))
        if alone == "undo":
            return recording.undo(actor, self.key, self.site, attempt)
        # A retry is answered before it is read: a name or a pairing may have changed since.
        row = plays.recorded_with(actor, self.key) or recording.record(
            actor, self._command(), self.club, self.key, attempt
        )
        return recording.tell_recorded(row, self.site, attempt)

    def _invitation(self, above: str = "") -> Reply:
        text = _("First link your account on the club's site. This link is only for you:")
        path = reverse("link-chat", args=[chat_links.link_secret(self.caller)])
        return Reply(f"{above}\n\n{text}".strip(), self.site + path)

    def _unlink(self, actor: Actor, attempt: Attempt) -> Reply:
        with attempt.storing():
            if row := self.caller.row():
                chat_links.unlink(actor, row.id)
        return Reply(_("This chat is no longer linked to your account."))

    def _command(self) -> Command:
        return parse(list(Reader(self.text, self.club, self._player_of).words()), self._player_of)

    def _player_of(self, user: str | None = None, label: str = "") -> str:
        """A mention counts only through its account: anyone can choose any name in a chat."""
        is_own = user in (None, self.caller.user)
        member = self.member if is_own else self.caller._replace(user=user or "").member()
        if player := own_player(member, self.club.players):
            return self.club.players.name(player)
        if not is_own:
            message = _(
                "{name} is not linked to a player. They can type /palmares link, "
                "or you can write their name as it is in the tables.",
                name=f"@{label or user}",
            )
        elif member:
            message = _("First say which player you are, under “My page” on the club's site.")
        else:
            message = _("First link your account: type /palmares link")
        raise InputError(message)


def _is_published() -> bool:
    return Club.objects.get().public
