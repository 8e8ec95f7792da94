"""Bring a file's plays in: all of them at once for readers, and without holding up writers."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import NamedTuple

import numpy as np
from django.db import transaction
from django.utils import timezone

from palmares.errors import InputError
from palmares.formats.sources import Upload
from palmares.plays import titles
from palmares.plays.log import Log
from palmares.plays.names import name_key
from palmares.plays.reasons import Reason
from palmares.web.core.actors import Actor
from palmares.web.core.changes import Conflict, changing, note, revise
from palmares.web.core.names import Names
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.core.words import _
from palmares.web.imports.services import staging
from palmares.web.imports.services.erased import erased_in_file, knowing, remember_spellings
from palmares.web.imports.services.inserting import add_plays
from palmares.web.imports.services.matching import already_present
from palmares.web.imports.services.reimport import Revisions, export_time, revisions
from palmares.web.models import (
    Action,
    Change,
    Kind,
    PendingImport,
    Play,
    Player,
    Role,
    Title,
)
from palmares.web.models.history import UNFINISHED
from palmares.web.names.services.erased import ErasedInLog
from palmares.web.names.services.names import merge, rows_for
from palmares.web.names.services.titles import grade_all, learn, with_club_titles
from palmares.web.plays.services.dates import with_possible_dates
from palmares.web.plays.services.storing import Storing, reason_facts, require_distinct

MOST_PLAYS = 250_000
_ATTEMPTS = 3


class Imported(NamedTuple):
    added: int
    present: int
    updated: int

    def __str__(self) -> str:
        text = _("Plays: {added} added, {present} already present.", **self._asdict())
        followed = _("Edited or deleted in the app, and now here too: {n}.", n=self.updated)
        return f"{text} {followed}" if self.updated else text


def hold(file: Upload) -> PendingImport:
    """Keep a file for its preview. Files whose preview was abandoned go after a day."""
    PendingImport.objects.filter(at__lt=timezone.now() - timedelta(days=1)).delete()
    return PendingImport.objects.create(name=file.name, data=file.data)


def require_importable(log: Log) -> None:
    if len(log) > MOST_PLAYS:
        message = _("One import takes at most {limit} plays. Split the file.", limit=MOST_PLAYS)
        raise InputError(message)
    with_possible_dates(log)


def import_log(
    actor: Actor,
    log: Log,
    file: str,
    same_as: Mapping[str, str] | None = None,
    *,
    all_new: bool = False,
    grades: Sequence[titles.Title] = (),
    someone_else: Collection[str] = (),
) -> Imported:
    """Add the plays that are new, follow a later export's edits, and set these `grades`.

    `same_as` says who a name is. It is remembered, as the aliases that the log was read with are.
    `someone_else` holds the names that are an erased player's, and here stand for a newcomer.
    """
    actor.require(Role.ORGANISER)
    require_importable(log)
    used = {old: new for old, new in log.aliases.items() if name_key(new) in log.player_numbers}
    aliases = {**used, **(same_as or {})}
    log = with_club_titles(log)
    for _attempt in range(_ATTEMPTS):
        with suppress(staging.OutOfDate), staging.import_lock():
            erased, same_as = erased_in_file(log, aliases, someone_else)
            return _Import(actor, log, file, same_as, all_new, grades, erased).run()
    raise Conflict(_("Names kept changing during the import, so nothing was added. Try again."))


@dataclass(frozen=True)
class _Import:
    actor: Actor
    log: Log
    file: str
    same_as: dict[str, str]
    all_new: bool
    grades: Sequence[titles.Title]
    erased: ErasedInLog

    def run(self) -> Imported:
        """Compare the file with the club, write the new plays as hidden rows, then show them."""
        with changing(self.actor) as revision:
            batches = staging.Batches()
            change = note(self.actor, Kind.IMPORT, UNFINISHED)
        before, log = snapshot(), self.log
        club = knowing(self.erased, self._with_aliases(before))
        new = ~already_present(log, club, {}, self.all_new)
        later = revisions(log, club, {})
        wanted = log.select(new | later.edited)
        _require_distinct_players(wanted, club.players)

        batches.rows_for(Player, [*self.same_as, *self.same_as.values()])
        storing = Storing.prepare(wanted, batches.rows_for, self.erased)
        add_plays(replace(storing, log=log.select(new)), change, revision, batches)
        batches.use_names_added_meanwhile()

        expected = self._meanings(before.players, before.titles)
        with batches.transaction(), changing(self.actor):
            if self._meanings(Names.load(Player), Names.load(Title)) != expected:
                raise staging.OutOfDate
            batches.use_names_added_meanwhile()
            players, new_titles = staging.show_names(Player), staging.show_names(Title)
            _add_aliases(self.actor, self.same_as, set(players))
            remember_spellings(self.erased)
            updated = self._follow(later, change, before.revision)
            outcome = Imported(int(new.sum()), int((~new).sum()), updated)
            file = self.erased.text("file", self.file)
            if outcome.added or outcome.updated or players or new_titles:
                facts = {"file": file, "written": export_time(log), **outcome._asdict()}
                change.after = facts | {"players": players, "titles": new_titles}
                change.action, change.at = Action.ADD, timezone.now()
                change.save()
            _learn_titles(self.actor, storing, set(new_titles))
            if self.grades:
                grade_all(self.actor, self.grades, file)
        return outcome

    def _with_aliases(self, club: Snapshot) -> Snapshot:
        """The club as it will be with the aliases. They are tried out, and rolled back."""
        if not self.same_as:
            return club
        with changing(self.actor):
            _add_aliases(self.actor, self.same_as)
            players = Names.load(Player)
            transaction.set_rollback(True)
        return club.with_players(players)

    def _meanings(self, players: Names, games: Names) -> list[str]:
        """Who and what the file's names stand for. A merge or a new name may change that."""
        people = map(players.current, [*self.log.players, *self.same_as, *self.same_as.values()])
        played = (games.current(title.name) for title in self.log.titles)
        return [name_key(name) for name in (*people, *played)]

    def _follow(self, later: Revisions, change: Change, compared_at: int) -> int:
        """Returns how many plays were edited. One that was corrected during the import stays."""
        edited = Storing.prepare(self.log.select(later.edited), erased=self.erased)
        rows = Play.objects.in_bulk(edited.log.global_ids, field_name="global_id")
        edits = list(zip(map(rows.__getitem__, edited.log.global_ids), edited, strict=True))
        deleted = Play.objects.in_bulk(later.deleted).values()
        edits += [(row, reason_facts(Reason.DELETED.words)) for row in deleted]
        edits = [(row, facts) for row, facts in edits if row.revision <= compared_at]
        for row, facts in edits:
            revise(self.actor, Action.EDIT, row, facts, part_of=change)
        return len(edits)


def _add_aliases(actor: Actor, same_as: Mapping[str, str], new: Collection[int] = ()) -> None:
    """A name that the club had before this import is merged. `new` holds the rows of the others."""
    numbers, added = rows_for(Player, [*same_as, *same_as.values()])
    players = Names.load(Player)
    main = {number: players.main[number] for number in numbers.values()}
    for name, other in same_as.items():
        alias, kept = main[numbers[name]], main[numbers[other]]
        if alias != kept and (alias in new or alias in added):
            Player.objects.filter(id=alias).update(same_as=kept)
        elif alias != kept:
            merge(actor, Player, alias, kept)
        main = {number: kept if row == alias else row for number, row in main.items()}


def _require_distinct_players(log: Log, players: Names) -> None:
    """Two names of a play may be one player's here, though the file could not know it."""
    aliased = [name_key(players.current(name)) != name_key(name) for name in log.players]
    for play in np.unique(log.entry_play[np.array(aliased, np.bool_)[log.player]]).tolist():
        require_distinct(log.play(play), players, log.where(play))


def _learn_titles(actor: Actor, storing: Storing, new: Collection[int]) -> None:
    names, rows = Names.load(Title), Title.objects.in_bulk()
    for known in storing.log.titles:
        if known.name in storing.titles and (number := names.find(known.name)):
            learn(actor, rows[number], known, new=number in new)
