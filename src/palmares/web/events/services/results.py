"""Enter the result of a pairing: an ordinary play, or a forfeit."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from palmares.errors import InputError
from palmares.events.facts import Pairing
from palmares.plays import records
from palmares.plays.names import name_key
from palmares.web.core.actors import Actor
from palmares.web.core.changes import Conflict, write_lock
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.core.words import _
from palmares.web.events.queries.matching import Sides, has_result, with_play
from palmares.web.events.queries.rounds import fixture_of
from palmares.web.events.queries.state import EventState, events
from palmares.web.events.services import progress
from palmares.web.events.services.events import running
from palmares.web.models import Action, Play, Role
from palmares.web.models import Pairing as PairingRow
from palmares.web.plays.services import plays
from palmares.web.plays.services.storing import checked


class Table(NamedTuple):
    """One pairing of an event."""

    state: EventState
    index: int
    club: Snapshot

    @classmethod
    def of(cls, pairing: int) -> "Table":
        row = events().filter(id__in=PairingRow.objects.filter(id=pairing).values("event")).first()
        facts, club = row.facts() if row else None, snapshot()
        state = EventState.of(row.id, facts, club) if row and facts else None
        return cls.within(state, pairing, club)

    @classmethod
    def within(cls, state: EventState | None, pairing: int, club: Snapshot) -> "Table":
        if state is None or (index := state.index_of(pairing)) is None:
            raise Conflict(_("This pairing has been changed or taken back. Open the event again."))
        return cls(state, index, club)

    @property
    def label(self) -> str:
        return fixture_of(self.state, self.index).label

    @property
    def play(self) -> records.Play | None:
        return self.state.matched.plays.get(self.index)

    def start(self) -> records.Play:
        """The play without its result."""
        event = self.state.entered
        pairing, entries = event.standing_pairings[self.index], []
        for seat, side in enumerate(pairing.present, 1):
            entrant = event.entrants[side]
            named = self.state.facts["entrants"][side]["team"]
            team = named or (str(seat) if entrant.members else "")
            entries += [records.Entry(name, team=team, seat=seat) for name in entrant.players]
        return records.Play(entries, game=event.game, event=event.name, round=str(pairing.round))

    def completed(self, play: records.Play) -> records.Play:
        """With the event, the round, and the title and the seats unless it has its own."""
        start, current = self.start(), self.club.players.current
        for said, own in ((play.event, start.event), (play.round, start.round)):
            if said and name_key(said) != name_key(own):
                raise InputError(_("{pairing} is not in “{said}”.", pairing=self.label, said=said))
        entries = play.entries
        if not any(entry.seat for entry in entries):
            seats = {current(entry.player): entry.seat for entry in start.entries}
            entries = [entry._replace(seat=seats.get(current(entry.player))) for entry in entries]
        game = play.game or start.game
        return play._replace(entries=entries, game=game, event=start.event, round=start.round)

    def outcome(self, play: records.Play) -> Pairing:
        """The pairing as this play would leave it. It refuses a play of other players."""
        log = checked(play).with_titles(self.club.log.titles)
        placed, stored = log.play(0), self.state.facts["pairings"][self.index]
        bare = Pairing(stored["round"], tuple(stored["sides"]), absent=tuple(stored["absent"]))
        if len(bare.present) < 2:
            raise Conflict(_("{pairing} was forfeited. Ask an organiser.", pairing=self.label))
        if not (seated := Sides(self.state.event, self.club.players).seated(placed, bare)):
            raise InputError(_("These are not the players of {pairing}.", pairing=self.label))
        if not has_result(placed):
            raise InputError(_("This play has no result for {pairing}.", pairing=self.label))
        return with_play(bare, placed, seated)

    def has_same_result(self, play: records.Play) -> bool:
        """A duel's loser may be second or unplaced, and scores that one lacks are no difference."""
        if self.play is None:
            return False
        theirs = self.play._replace(unrated=play.unrated) if _is_held(self) else self.play
        return _same(self.outcome(play), self.outcome(theirs))

    def require_open(self) -> None:
        if self.play:
            raise progress.has_result(self.state, self.index, self.play.id)
        if self.state.event.ended:
            raise Conflict(_("{event} has ended.", event=self.state.name))
        if not self.state.event.standing_pairings[self.index].open:
            raise Conflict(_("{pairing} was forfeited. Ask an organiser.", pairing=self.label))


def _is_held(table: Table) -> bool:
    return bool(fixture_of(table.state, table.index).on_hold)


def _same(new: Pairing, old: Pairing) -> bool:
    if not (new.result and old.result):
        return (new.result, new.absent) == (old.result, old.absent)

    def order(places: Sequence[int]) -> list[int]:
        finish = [place or len(places) + 1 for place in places]
        return [sum(other < own for other in finish) for own in finish]

    figures = ((new.result.scores, old.result.scores), (new.result.sets, old.result.sets))
    agree = all(own == other or set(own) <= {None, ()} for own, other in figures)
    return (
        agree and new.absent == old.absent and order(new.result.places) == order(old.result.places)
    )


def record_result(actor: Actor, pairing: int, play: records.Play, key: str = "") -> Play:
    """A result that the pairing has already is not stored again, and its play is returned."""
    actor.require(Role.MEMBER)
    with write_lock():
        table = Table.of(pairing)
        play = table.completed(play)
        if not plays.recorded_with(actor, key):
            if table.play and table.has_same_result(play):
                return Play.objects.get(id=int(table.play.id))
            table.require_open()
            table.outcome(play)
        return plays.record(actor, play, key)


def enter_round(
    actor: Actor,
    number: int,
    results: Mapping[int, records.Play],
    absent: Mapping[int, Sequence[int]],
    through: Mapping[int, int | None] | None = None,
) -> None:
    """All or nothing. By the pairing's id: its play, who forfeits, and who goes on from a draw."""
    with running(actor, number) as edit:
        state, club, pairings = edit.state, edit.club, list(edit.state.facts["pairings"])
        for name, said in (("absent", absent), ("through", through or {})):
            for pairing, value in said.items():
                at = Table.within(state, pairing, club).index
                pairings[at] = pairings[at] | {
                    name: list(value) if isinstance(value, Sequence) else value
                }
        marked = EventState.of(number, state.facts | {"pairings": pairings}, club)
        fresh = []
        for pairing, play in results.items():
            table = Table.within(marked, pairing, club)
            if not table.has_same_result(play := table.completed(play)):
                table.require_open()
                table.outcome(play)
                fresh.append(play)
        marked = progress.store(actor, Action.EDIT, state, {"pairings": pairings}, club)
        for play in fresh:
            plays.add(actor, play)
        club = snapshot()
        progress.go_on(actor, EventState.of(number, marked.facts, club), club, state)
