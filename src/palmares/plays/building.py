"""From a draft to a Log: group rows into sides, check them, rank them and order the plays."""

from dataclasses import replace
from typing import Any

import numpy as np

from palmares.arrays import (
    Bools,
    Ints,
    constant,
    is_sorted,
    offsets_of,
    owner_offsets,
    owners,
    reduce_runs,
)
from palmares.errors import InputError, Problem, require
from palmares.plays import checks
from palmares.plays.dates import place_undated
from palmares.plays.draft import Draft
from palmares.plays.fields import DETAILS, Level
from palmares.plays.identities import identify
from palmares.plays.log import Log, Skipped
from palmares.plays.names import name_key, other_spellings, unify
from palmares.plays.places import UNPLACED, plays_with_sets, rank_sides, side_scores
from palmares.plays.reasons import Reason, split_reason
from palmares.plays.sets import with_sets_won
from palmares.plays.texts import Texts, intern, take_column
from palmares.plays.titles import Title


def build(draft: Draft, *, skip_invalid: bool = False) -> Log:
    """The checked log. Wrong plays are an error that lists them all, or are set aside."""
    if not is_sorted(draft.play):
        draft = draft.with_entries(np.argsort(draft.play, kind="stable"))
    offsets = owner_offsets(draft.play, len(draft.row))
    checks.check_size(draft, np.diff(offsets))
    draft, sides, entries = _group(draft, offsets)
    draft = with_sets_won(_share_side_details(draft, entries), sides, entries)
    player, guests = number_players(draft)
    found = [
        *draft.problems,
        *checks.wrong_values(draft),
        *checks.wrong_players(draft, player, offsets),
        *checks.wrong_teams(draft, entries),
    ]
    found.sort(key=lambda item: item[0])
    if found and not skip_invalid:
        raise InputError.listing(list(dict.fromkeys(problem for _, problem in found)))
    # Wrong cells may overflow here; their plays are dropped on the next line.
    with np.errstate(invalid="ignore", over="ignore"):
        log = _assemble(draft, player, guests, sides, entries)
    return _without(log, found).in_replay_order().with_titles(draft.titles)


def identify_and_build(draft: Draft, *, exact_names: bool = False) -> Log:
    """For a log from one source. Several sources are identified together, before any is built."""
    require("exact_names", exact_names, bool, "True")
    draft.exact_names = exact_names
    aliases, notices = identify([draft])
    log = build(draft)
    notices += log.own_notices
    return replace(log, aliases=aliases, notices=tuple(notices)) if notices else log


def _group(draft: Draft, offsets: Ints) -> tuple[Draft, Ints, Ints]:
    """The draft with each side's rows together, and the offsets of sides and of entries."""
    first_member = np.arange(len(draft.play) + 1, dtype=np.int32)
    team = unify(draft.team) if draft.team is not None else None
    if team is None or not any(team.values):
        return draft, offsets, first_member
    first_member = first_member[:-1]
    members = np.flatnonzero(team.filled())
    key = draft.play[members].astype(np.int64) * len(team.values) + team.codes[members]
    _, first, inverse = np.unique(key, return_index=True, return_inverse=True)
    first_member[members] = members[first][inverse]
    order = np.argsort(first_member, kind="stable")
    draft = replace(draft, team=team)
    if not is_sorted(first_member):
        draft = draft.with_entries(order)
    starts = np.flatnonzero(first_member[order] == order)
    sides = offsets_of(np.bincount(draft.play[starts], minlength=len(draft.row)))
    return draft, sides, np.append(starts, len(order)).astype(np.int32)


def _share_side_details(draft: Draft, entries: Ints) -> Draft:
    """A side's detail may be written beside any of its members. Those who have it must agree."""
    has_teams = len(entries) - 1 < len(draft.play)
    for name, field in DETAILS.items():
        column = draft.details.get(name)
        if field.level is not Level.SIDE or not (has_teams and column and any(column.values)):
            continue
        (same,), values = intern([field.kind.cell(text) for text in column.values])
        stated = np.where(column.filled(), same[column.codes], -1)
        shared = reduce_runs(np.maximum, stated, entries)[owners(entries)]
        problems = checks.differing_members(draft, name, (stated >= 0) & (stated != shared))
        column = Texts(shared + 1, ["", *values])
        details = draft.details | {name: column}
        draft = replace(draft, details=details, problems=[*draft.problems, *problems])
    return draft


def number_players(draft: Draft) -> tuple[Texts, Bools]:
    """One code per member, and a new one for each appearance of a guest."""
    names = unify(draft.player, draft.player_key)
    if draft.guest is None or not draft.guest.any():
        return names, np.zeros(len(names.values), np.bool_)
    visits = np.flatnonzero(draft.guest)
    codes = names.codes.copy()
    codes[visits] = len(names.values) + np.arange(len(visits))
    visitors = [names.values[code] or "?" for code in names.codes[visits].tolist()]
    everyone = [*names.values, *visitors]
    return Texts(codes, everyone), np.arange(len(everyone)) >= len(names.values)


def _texts(column: Texts | None, length: int) -> Texts:
    return Texts.same("", length) if column is None else column


def _count_sides(marked: Bools, sides: Ints) -> Ints:
    return np.diff(offsets_of(marked.view(np.int8))[sides])


def _places(draft: Draft, sides: Ints, entries: Ints) -> tuple[Ints, Bools]:
    """Each side's place, and the plays whose places come from their scores."""
    plays = len(draft.row)
    if draft.place is None:
        key = constant(np.nan, len(entries) - 1, np.float64)
    else:
        key = reduce_runs(np.fmin, draft.place, entries)
    score = draft.details.get("score")
    by_score = constant(score is not None, plays, np.bool_)
    if score is not None and draft.place is not None:
        by_score = _count_sides(~np.isnan(key), sides) == 0
    if score is not None and by_score.any():
        scored = -side_scores(score, entries, sides)
        key = scored if draft.place is None else np.where(by_score[owners(sides)], scored, key)
    if draft.won is not None:
        won = reduce_runs(np.logical_or, draft.won, entries)
        marked = _count_sides(won, sides) > 0
        # A marked winner outranks any score, so these plays cannot follow `lowest_wins` later.
        lowest_first = (marked & by_score & _lowest_wins(draft))[owners(sides)]
        key, by_score = (
            np.where(won, -np.inf, np.where(lowest_first, -key, key)),
            by_score & ~marked,
        )
    return rank_sides(key, sides), by_score


def _lowest_wins(draft: Draft) -> Bools:
    lowest = {name_key(title.name) for title in draft.titles if title.lowest_wins}
    plays = len(draft.row)
    by_title: Bools = _texts(draft.game, plays).map(lambda name: name_key(name) in lowest, np.bool_)
    sets = _texts(draft.details.get("sets"), len(draft.play))
    return by_title & ~plays_with_sets(sets, draft.play, plays)


def _reasons(draft: Draft, sides: Ints, entries: Ints, place: Ints) -> tuple[Texts, Texts]:
    """Per play, the code of the reason why it is not rated, and the user's own text."""
    stated = _texts(draft.unrated, len(draft.row))
    parts = [split_reason(words) for words in stated.values]
    reason = Texts(stated.codes, [code for code, _text in parts])
    own_text = Texts(stated.codes, [text for _code, text in parts])
    count = np.diff(sides)
    if count.min(initial=2) >= 2 and place.all():
        return reason, own_text
    players = np.diff(entries[sides])
    for plays, code in (
        (players == 0, Reason.NO_PLAYERS),
        (players == 1, Reason.SOLO),
        (count == 1, Reason.COOPERATIVE),
        (_count_sides(place != UNPLACED, sides) == 0, Reason.NO_RESULT),
    ):
        reason = reason.with_text(plays & ~reason.filled(), code)
    return reason, own_text


def _details(draft: Draft, entries: Ints) -> dict[str, Any]:
    """The log's column for every detail. One that the draft lacks takes no memory."""
    columns = {}
    for name, field in DETAILS.items():
        length = len(draft.row) if field.level is Level.PLAY else len(draft.play)
        column = field.kind.for_log(draft.details.get(name), length)
        columns[name] = take_column(column, entries[:-1]) if field.level is Level.SIDE else column
    return columns


def _assemble(draft: Draft, player: Texts, guests: Bools, sides: Ints, entries: Ints) -> Log:
    plays, rows = len(draft.row), len(draft.play)
    place, by_score = _places(draft, sides, entries)
    reason, reason_text = _reasons(draft, sides, entries, place)
    game = Texts.same("", plays) if draft.game is None else unify(draft.game)
    moment = constant(0, plays, np.int64) if draft.moment is None else draft.moment
    precision = constant(0, plays, np.int8) if draft.precision is None else draft.precision
    members = (
        draft.player if draft.guest is None else draft.player.take(np.flatnonzero(~draft.guest))
    )
    return Log(
        players=tuple(player.values),
        guests=guests,
        other_spellings=other_spellings(members, player.values),
        exact_names=draft.exact_names,
        titles=tuple(Title(name) for name in game.values),
        sides=sides,
        moment=place_undated(moment, precision),
        precision=precision,
        zone=draft.zone,
        game=game.codes.astype(np.int32, copy=False),
        reason=reason,
        reason_text=reason_text,
        by_score=by_score,
        label=np.arange(1, plays + 1, dtype=np.int32) if draft.label is None else draft.label,
        has_ids=draft.label is not None,
        source=Texts.same(draft.source, plays),
        row=draft.row,
        entries=entries,
        place=place,
        team=_texts(draft.team, rows).take(entries[:-1]),
        player=player.codes.astype(np.int32, copy=False),
        **_details(draft, entries),
    )


def _without(log: Log, found: list[tuple[int, Problem]]) -> Log:
    """Drop the wrong plays, and list each once in `rejected`."""
    if not found:
        return log
    first = dict(reversed(found))
    keep = np.ones(len(log), np.bool_)
    keep[list(first)] = False
    rejected = tuple(Skipped(first[play].where, first[play].cause) for play in sorted(first))
    log = replace(log.select(keep), rejected=rejected)
    return replace(log, moment=place_undated(log.moment, log.precision))
