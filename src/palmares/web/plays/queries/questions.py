"""What may be a slip in a play, and is asked before it is saved."""

from collections.abc import Collection, Iterator
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from palmares.formats.lookalikes import lookalikes
from palmares.formats.values.words import fold
from palmares.plays import records
from palmares.plays.names import name_key
from palmares.plays.reasons import Reason
from palmares.web.boards.queries.paces import depends_on_pace, is_left_out
from palmares.web.boards.queries.tables import boards
from palmares.web.core.names import Names
from palmares.web.core.snapshot import Snapshot, find_play
from palmares.web.core.words import _
from palmares.web.models import Kind, Play, Scoring
from palmares.web.plays.services.results import contradicts_scores
from palmares.web.plays.services.storing import sides_of

REPEAT_WINDOW = timedelta(minutes=15)
_RECENT_PLAYS = 20
_MOST_SUGGESTED = 3


class Question(NamedTuple):
    code: str
    """What the form sends once the member has agreed."""
    text: str
    agreement: str
    typed: str = ""
    """A new name, for which one of `suggested` may be meant."""
    suggested: tuple[str, ...] = ()


def questions_about(
    placed: records.Play,
    scoring: Scoring,
    club: Snapshot,
    old: records.Play | None,
    *,
    lowest_wins: bool,
) -> Iterator[Question]:
    """`old` is the play that this one corrects."""
    if is_new(placed.game, club.titles):
        yield from _about_name("title", placed.game, club.titles, _("It is a new title"))
    for name in new_players(placed, club):
        yield from _about_name("player", name, club.players, _("It is a new player"), club.erased)
    had = _members(old) if old else []
    for name in _members(placed):
        if club.players.find(name) in club.left and name not in had:
            text = _("{name} has left the club. An organiser can mark them as back.", name=name)
            yield Question(f"left:{name_key(name)}", text, _("Record it all the same"))
    if scoring == Scoring.TOGETHER:
        return
    lacks_pace = not placed.pace and (old is None or old.pace)
    if (
        lacks_pace
        and is_left_out(boards(), club, placed.game, "")
        and depends_on_pace(club, placed.game)
    ):
        text = _("Without a pace, this play counts on no leaderboard. Choose one under Details.")
        yield Question("pace", text, _("Record it all the same"))
    if len(sides_of(placed)) == 1:
        yield Question("alone", _("Add an opponent."), _("There was none"))
    elif contradicts_scores(placed, lowest_wins=lowest_wins):
        yield Question("places", _("The places do not follow the scores."), _("Keep the places"))


def is_new(name: str, names: Names) -> bool:
    return bool(name) and not names.in_use(name)


def _members(play: records.Play) -> list[str]:
    return [entry.player for entry in play.entries if not entry.guest]


def new_players(play: records.Play, club: Snapshot) -> list[str]:
    return [name for name in _members(play) if is_new(name, club.players)]


def names_like(name: str, names: Names, erased: Collection[int] = ()) -> list[str]:
    """The known names that an unknown one may stand for."""
    known = [each for _number, each in names.listed(leaving_out=erased)]
    alike = {each for pair in lookalikes([name, *known]) if name in pair for each in pair}
    suggested = [each for each in known if each in alike or _one_begins_the_other(name, each)]
    return suggested[:_MOST_SUGGESTED]


def _about_name(
    kind: str, name: str, names: Names, agreement: str, erased: Collection[int] = ()
) -> Iterator[Question]:
    code, suggested = f"{kind}:{name_key(name)}", names_like(name, names, erased)
    if kind == "player" and "," in name:
        text = _("Is “{name}” one player? If not, give each name a row.", name=name)
        yield Question(code, text, agreement)
    elif suggested:
        text = _("“{name}” is not known. Did you mean:", name=name)
        yield Question(code, text, agreement, name, tuple(suggested))


def _one_begins_the_other(new: str, known: str) -> bool:
    """A name that was cut short, such as "Ch" for "Chloé", or a surname that was added."""
    new, known = f" {fold(new)}", f" {fold(known)}"
    return (new in known and not new[-1].isdigit()) or new.startswith(f"{known} ")


def recent_twin(placed: records.Play, club: Snapshot, after: int) -> int | None:
    """The play with this result that anyone recorded minutes ago, later than play `after`."""
    latest = Play.objects.filter(id__gt=after).order_by("-id")
    since = timezone.now() - REPEAT_WINDOW
    for number, kind, at in latest.values_list("id", "added__kind", "added__at")[:_RECENT_PLAYS]:
        found = find_play(club.log, number) if kind == Kind.PLAY and at > since else None
        if found is not None and _outcome(club.log.play(found)) == _outcome(placed):
            return int(number)
    return None


def _outcome(play: records.Play) -> object:
    """The same for a duel, whether it was given by its order or by its winner."""
    together = play.reason == Reason.COOPERATIVE
    places = [entry.place or float("inf") for entry in play.entries]
    ranks = sorted(set(places))
    entries = {
        (entry.player, 0 if together else ranks.index(place), entry.score, tuple(entry.sets))
        for entry, place in zip(play.entries, places, strict=True)
    }
    return play.game, str(play.date)[:10], entries
