"""Chess games in PGN, from a tournament program, Lichess or Chess.com."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import blake2b
from itertools import groupby

from palmares.formats.apps.paces import pace_named, pace_timed
from palmares.formats.apps.pgn_games import Game, games_in, once_each
from palmares.formats.apps.records import CHESS, ExportedPlay, draft_exported, positive_number
from palmares.formats.layout import Layout
from palmares.formats.parts import Part, already_present
from palmares.formats.text import TextFile
from palmares.formats.values.results import Result, read_result, share_of
from palmares.formats.values.words import BYES, word, words
from palmares.language import _, ngettext
from palmares.plays.dates import DAY
from palmares.plays.origins import CHESS_COM, LICHESS
from palmares.plays.reasons import Reason
from palmares.plays.records import Entry, Play
from palmares.plays.texts import Texts

_UNKNOWN = words(", ?, -, nn, n.n, n. n, unknown, anonymous")
_ORDINARY = words(", standard, chess, normal, from position")
_CHESS_960 = re.compile(r"(chess ?)?960|fischer? ?r?random( chess)?|frc|freestyle( chess)?|wild/fr")
_ENGINE = re.compile(r"lichess ai level \d+")
_LICHESS_GAME = re.compile(
    r"lichess\.org/(?!analysis|training|practice)(\w{8})(?:\w{4})?(?:/white|/black)?(?:#\d*)?$"
)
_CHESS_COM_GAME = re.compile(r"chess\.com/(?:analysis/)?(?:game/(\w+)|(\w+)/game|game)/(\d+)")
# What the sites write under Event for a game outside any tournament.
_NO_EVENT = re.compile(r"(rated|casual) (.* )?game|live chess( - .*)?|let's play|online chess")
_TIME = re.compile(r"(\d\d?):(\d\d):(\d\d)")


def read_pgn(file: TextFile, layout: Layout) -> Part:
    name = file.name
    written = games_in(file)
    games = list(_in_round_order(written if layout.all_new else once_each(written)))
    without_moves = sum(not game.has_moves for game in games if _is_decided(game))
    # Where most games have no moves, the file is a list of results.
    is_list = without_moves > sum(game.has_moves for game in games)
    found = [_found(game, is_list) for game in games]
    draft = draft_exported(_("{file}, line", file=name), found, layout.dates)
    notices = [_("{file}: read as PGN.", file=name)]
    if repeats := len(written) - len(games):
        notices.append(already_present(name, repeats, len(games)))
    if without_moves and not is_list:
        notice = ngettext(
            "{file}: {n} game has a result but no moves, and is taken for a forfeit.",
            "{file}: {n} games have a result but no moves, and are taken for forfeits.",
            without_moves,
            file=name,
        )
        notices.append(notice)
    as_written = replace(draft, game=Texts.of([_written_title(game) for game in games]))
    return Part(name, draft, notices, as_written=as_written)


def _is_decided(game: Game) -> bool:
    return not (_result(game) or Result()).unrated


def _in_round_order(games: list[Game]) -> Iterator[Game]:
    for _day, run in groupby(games, lambda game: (_date(game), game.tag("event"))):
        session = list(run)
        yield from sorted(session, key=_round) if all(map(_round, session)) else session


def _round(game: Game) -> tuple[int, ...]:
    """3.10 comes after 3.2. Empty where the round is not known."""
    parts = game.tag("round").split(".")
    known = all(part.isdecimal() and len(part) < 10 for part in parts)
    return tuple(map(int, parts)) if known else ()


def _date(game: Game) -> str:
    day = game.tag("date") if game.known("date") else game.tag("utcdate")
    time = game.tag("utctime") if day == game.tag("utcdate") else ""
    return f"{day} {time}" if re.fullmatch(r"\d\d:\d\d:\d\d", time) else day


def _ended(game: Game) -> int:
    """Seconds into the day. Chess.com gives them in a zone of its own, so they only order it."""
    if not (time := _TIME.match(game.tag("endtime"))):
        return 0
    if game.known("enddate") not in ("", game.tag("date")):
        return DAY - 1
    hours, minutes, seconds = map(int, time.groups())
    return min(3600 * hours + 60 * minutes + seconds, DAY - 1)


def _found(game: Game, is_list: bool) -> ExportedPlay:
    result, wrong = _result(game), None
    if result is None:
        cause = _('"{text}" is not a result', text=game.tag("result"))
        wrong = cause, _("Write 1-0, 0-1, 1/2-1/2 or *.")
    share, _first, _second, unrated, _sets = result or Result()
    if word(game.tag("termination")) in ("forfeit", "unplayed"):
        unrated = Reason.FORFEIT.words
    if not (unrated or game.has_moves or is_list):
        unrated = Reason.FORFEIT.words
    entries = _entries(game, (2 - share, 1 + share) if share == share else (None, None))
    if any(_ENGINE.fullmatch(word(entry.player)) for entry in entries):
        unrated = Reason.SOLO.words
    site, title = _online_site(game), _written_title(game)
    play = Play(
        entries,
        game="Chess960" if _CHESS_960.fullmatch(word(title)) else title,
        id=_global_id(game),
        unrated=unrated,
        event="" if site and _NO_EVENT.fullmatch(word(game.tag("event"))) else game.known("event"),
        round=game.known("round"),
        location=site or game.known("site"),
        pace=pace_timed(game.tag("timecontrol"), site) or _stated_pace(game),
    )
    return ExportedPlay(game.line, play, _date(game), wrong=wrong, order=_ended(game))


def _stated_pace(game: Game) -> str:
    """ChessBase has a tag for it. Failing that, the event's name may say."""
    return pace_named(game.tag("eventtype")) or pace_named(game.tag("event"))


def _entries(game: Game, places: Sequence[float | None]) -> list[Entry]:
    ids = [str(positive_number(game.tag(f"{colour}fideid")) or "") for colour in ("white", "black")]
    return [
        Entry(
            name,
            place,
            seat=seat,
            guest=word(name) in _UNKNOWN or bool(_ENGINE.fullmatch(word(name))),
            # One id for both players is a placeholder.
            player_id="" if ids[0] == ids[1] else ids[seat - 1],
            listed_rating=positive_number(game.tag(f"{colour}elo").rstrip("?"), below=10_000),
        )
        for seat, colour, place in zip((1, 2), ("white", "black"), places, strict=True)
        if word(name := game.tag(colour)) not in BYES
    ]


def _written_title(game: Game) -> str:
    return CHESS if word(game.tag("variant")) in _ORDINARY else game.tag("variant")


def _online_site(game: Game) -> str:
    site = game.tag("site").lower()
    if "lichess.org" in site:
        # A broadcast is of games that are played over the board.
        return "" if "/broadcast/" in site else "lichess.org"
    return "Chess.com" if re.search(r"(^|[/.])chess\.com\b", site) else ""


def _global_id(game: Game) -> str:
    """The same in every member's download. Blank for a game that was not played online."""
    for link in (game.tag("site"), game.tag("link")):
        if found := _LICHESS_GAME.search(link):
            return LICHESS + found[1]
        if found := _CHESS_COM_GAME.search(link):
            return f"{CHESS_COM}{found[1] or found[2] or 'live'}/{found[3]}"
    if _online_site(game) == "Chess.com" and _TIME.match(game.tag("endtime")):
        # The archive's download has no link, but two players end only one game in a second.
        facts = "\n".join(map(game.tag, ("date", "endtime", "white", "black"))).lower()
        return CHESS_COM + blake2b(facts.encode(), digest_size=12).hexdigest()
    return ""


def _result(game: Game) -> Result | None:
    written = game.tag("result") or game.ending or "*"
    result = read_result(
        {"+--": "+/-", "--+": "-/+", "0-0": "-/-", "=-=": "="}.get(written, written)
    )
    if not result or result.first != result.first:
        return result
    # Less than a point between the two is an arbiter's decision, and not the game's result.
    unrated = Reason.FORFEIT.words if result.first + result.second < 1 else result.unrated
    return result._replace(share=share_of(result.first, result.second), unrated=unrated)
