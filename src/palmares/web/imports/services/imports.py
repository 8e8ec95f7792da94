"""Bring a file's plays in, and take them out again."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from typing import NamedTuple

import numpy as np
from django.db.models import Q
from django.utils import timezone

from palmares.errors import InputError
from palmares.formats.sources import Upload
from palmares.plays.fingerprints import fingerprints
from palmares.plays.log import Log
from palmares.plays.names import name_key
from palmares.plays.reasons import Reason
from palmares.standings.lists import Lists
from palmares.web.core.actors import Actor
from palmares.web.core.changes import changing, forget_cached_plays, kind_of, note, revise
from palmares.web.core.names import Names
from palmares.web.core.snapshot import snapshot
from palmares.web.core.words import _
from palmares.web.imports.services.matching import already_present
from palmares.web.imports.services.reimport import export_time, revisions
from palmares.web.models import (
    Action,
    Change,
    ClosedSeason,
    Entry,
    Kind,
    Named,
    PendingImport,
    Play,
    Player,
    StartRating,
    Title,
)
from palmares.web.names.services.names import merge, rows_for
from palmares.web.names.services.titles import learn
from palmares.web.plays.services.dates import with_possible_dates
from palmares.web.plays.services.storing import Storing, reason_facts, require_distinct

MOST_PLAYS = 250_000
_BATCH = 1000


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
) -> Imported:
    """Add the plays that are new, and follow a later export's edits.

    `same_as` says who a name is. It is remembered, as the aliases that the log was read with are.
    """
    require_importable(log)
    used = {old: new for old, new in log.aliases.items() if name_key(new) in log.player_numbers}
    with changing(actor) as revision:
        aliases = _add_aliases(actor, {**used, **(same_as or {})})
        club = snapshot()
        new, later = ~already_present(log, club, {}, all_new), revisions(log, club, {})
        outcome = Imported(int(new.sum()), int((~new).sum()), later.followed)
        if not (outcome.added or outcome.updated or aliases):
            return outcome
        storing = Storing.prepare(log.select(new | later.edited))
        _require_distinct_players(storing.log)
        made = {"players": aliases + storing.new_players, "titles": storing.new_titles}
        facts = {"file": file, "written": export_time(log), **outcome._asdict(), **made}
        change = note(actor, Kind.IMPORT, Action.ADD, after=facts)
        _add_plays(replace(storing, log=log.select(new)), change, revision)
        _follow(actor, replace(storing, log=log.select(later.edited)), later.deleted, change)
        _learn_titles(actor, storing)
    return outcome


def _add_aliases(actor: Actor, same_as: Mapping[str, str]) -> list[int]:
    """Returns the rows that were added. A name that the club has already is merged."""
    numbers, added = rows_for(Player, [*same_as, *same_as.values()])
    for name, other in same_as.items():
        main = Names.load(Player).main
        alias, kept = main[numbers[name]], main[numbers[other]]
        if alias != kept and alias in added:
            Player.objects.filter(id=alias).update(same_as=kept)
        elif alias != kept:
            merge(actor, Player, alias, kept)
    return added


def _require_distinct_players(log: Log) -> None:
    """Two names of a play may be one player's here, though the file could not know it."""
    players = Names.load(Player)
    aliased = [name_key(players.current(name)) != name_key(name) for name in log.players]
    for play in np.unique(log.entry_play[np.array(aliased, np.bool_)[log.player]]).tolist():
        require_distinct(log.play(play), players, log.where(play))


def _add_plays(storing: Storing, change: Change, revision: int) -> None:
    rest = zip(storing, fingerprints(storing.log), storing.log.global_ids, strict=True)
    while batch := list(islice(rest, _BATCH)):
        plays = Play.objects.bulk_create(
            Play(
                **{name: facts[name] for name in Play.FACTS},
                revision=revision,
                added=change,
                origin=origin,
                global_id=global_id,
            )
            for facts, origin, global_id in batch
        )
        Entry.objects.bulk_create(
            entry
            for play, (facts, _origin, _id) in zip(plays, batch, strict=True)
            for entry in play.entry_rows(facts)
        )


def _follow(actor: Actor, edited: Storing, deleted: list[int], change: Change) -> None:
    for facts, label in zip(edited, edited.log.global_ids, strict=True):
        revise(actor, Action.EDIT, Play.objects.get(global_id=label), facts, part_of=change)
    for number in deleted:
        row = Play.objects.get(id=number)
        revise(actor, Action.EDIT, row, reason_facts(Reason.DELETED.words), part_of=change)


def _learn_titles(actor: Actor, storing: Storing) -> None:
    names, rows = Names.load(Title), Title.objects.in_bulk()
    for known in storing.log.titles:
        if number := storing.titles.get(known.name):
            learn(actor, rows[names.main[number]], known, new=number in storing.new_titles)


def withdraw(actor: Actor, change: Change) -> None:
    """Delete an import's plays, with the players and titles that only it had brought."""
    with changing(actor):
        plays = Play.objects.filter(added=change)
        Change.objects.filter(kind=Kind.PLAY, subject__in=plays.values("id")).update(
            before={}, after={}
        )
        Entry.objects.filter(play__added=change).delete()
        plays.delete()
        playing = Q(id__in=Entry.objects.exclude(player=None).values("player"))
        rated = Q(id__in=StartRating.objects.values("player"))
        unpublished = set(change.after["players"]) - _published_players()
        _delete_unused(Player, unpublished, playing | rated)
        played = Q(id__in=Play.objects.exclude(title=None).values("title"))
        _delete_unused(Title, change.after["titles"], played | Q(boards__isnull=False))
        forget_cached_plays()
        note(actor, Kind.IMPORT, Action.UNDO, after=change.after, undoes=change)


def _published_players() -> set[int]:
    tables = ClosedSeason.objects.values_list("table", flat=True)
    return {row["player"] for table in tables for name in Lists._fields for row in table[name]}


def _delete_unused(model: type[Named], numbers: Iterable[int], in_use: Q) -> None:
    """A row that an organiser has since graded, renamed or merged is theirs, and stays."""
    rows = model._default_manager
    worked_on = Change.objects.filter(kind=kind_of(model)).values("subject")
    unused = set(numbers) - set(
        rows.filter(in_use | Q(id__in=worked_on)).values_list("id", flat=True)
    )
    links = dict(rows.exclude(same_as=None).values_list("id", "same_as"))
    while needed := unused & {main for alias, main in links.items() if alias not in unused}:
        unused -= needed
    doomed = sorted(unused)
    for at in range(0, len(doomed), _BATCH):
        rows.filter(id__in=doomed[at : at + _BATCH]).delete()
