"""`Log.join`: logs added together by the rules that hold for several files."""

from collections.abc import Sequence
from dataclasses import replace

from palmares.errors import InputError, wrong_type
from palmares.language import _
from palmares.plays.building import number_players
from palmares.plays.draft import Draft
from palmares.plays.identities import Identities, identify
from palmares.plays.joining import join, on_the_same_clock
from palmares.plays.log import Log
from palmares.plays.reconciling.files import once_each, without_overlaps
from palmares.plays.texts import Texts


def add_logs(logs: Sequence[Log], *, all_new: bool) -> Log:
    for log in logs:
        if not isinstance(log, Log):
            raise wrong_type("log", log, "Log.join(first, second), first + Log.from_frame(frame)")
    if len({log.exact_names for log in logs}) > 1:
        raise InputError(_("Only some of these logs have exact names. Make them all the same way."))
    logs, by_id = _identified(on_the_same_clock(logs))
    outdated = {each for log in logs for each in log.own_notices}
    notices = [each for log in logs for each in log.notices if each not in outdated]
    if not all_new:
        names = [_("Log {number}", number=at + 1) for at in range(len(logs))]
        origins = [log.origin for log in logs]
        logs, overlaps = without_overlaps(logs, names)
        logs, repeats = once_each(logs, list(map(origins.index, origins)), names)
        notices += overlaps + repeats
    whole = join(logs)
    aliases = {old: new for log in logs for old, new in log.aliases.items()} | by_id.aliases
    return replace(
        whole,
        notices=(*dict.fromkeys(notices), *by_id.notices, *whole.own_notices),
        aliases={old: new for old, new in aliases.items() if old not in whole.player_numbers},
    )


def _identified(logs: Sequence[Log]) -> tuple[Sequence[Log], Identities]:
    """The logs with one name for each `player_id`."""
    if not any(any(log.player_id.values) for log in logs):
        return logs, Identities({}, [])
    drafts = [
        Draft(
            source=_("Log {number}", number=at + 1) + ", " + _("play"),
            row=log.row,
            moment=log.moment if log.dated else None,
            play=log.entry_play,
            player=Texts(log.player, list(log.players)),
            guest=log.guests[log.player],
            details={"player_id": log.player_id},
            exact_names=log.exact_names,
        )
        for at, log in enumerate(logs)
    ]
    by_id = identify(drafts)
    if problems := [problem for draft in drafts for _play, problem in draft.problems]:
        raise InputError.listing(problems)
    return [
        replace(log, players=tuple(names.values), guests=guests, player=names.codes)
        for log, (names, guests) in zip(logs, map(number_players, drafts), strict=True)
    ], by_id
