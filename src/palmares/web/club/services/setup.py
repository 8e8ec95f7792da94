"""A new club: its first run, or the invented one."""

from dataclasses import replace
from datetime import date

from palmares.plays.dates import DAY, day_number
from palmares.rules.loading import preset
from palmares.web.accounts.services import accounts
from palmares.web.boards.services import boards
from palmares.web.boards.services.purposes import starting_rules
from palmares.web.core.actors import COMMAND_LINE, Actor
from palmares.web.core.changes import write_lock
from palmares.web.events.services.example import add_example_events
from palmares.web.imports.services import imports
from palmares.web.models import Link, Member


def found_club(
    link: Link,
    *,
    username: str,
    password: str,
    name: str,
    language: str,
    time_zone: str,
    board: str,
    rules: str,
) -> Member:
    with write_lock():
        organiser = accounts.join(link, username, password)
        boards.configure(Actor.of(organiser), name, language, time_zone, public=False)
        boards.add_board(Actor.of(organiser), board, starting_rules(rules))
    return organiser


def found_example_club() -> None:
    """Moved to end this week, late in a season, so that a play recorded now joins a full table."""
    from palmares.example import example_log

    actor, log, today = COMMAND_LINE, example_log(), date.today()
    weeks = (day_number(today) - 1 - int(log.day[-1])) // 7
    log = replace(log, moment=log.moment + weeks * 7 * DAY)
    points = preset("club-points").updated({"season_start": today.month % 12 + 1})
    with write_lock():
        boards.configure(actor, "Thursday Club (invented)", "en", "UTC", public=True)
        imports.import_log(actor, log, "plays.csv")
        boards.add_board(actor, "Club points", points)
        marks = {"provisional_plays": 10, "inactive_days": 120}
        elo = boards.add_board(actor, "Elo", preset("elo").updated(marks))
        boards.add_board(actor, "Skill", preset("shared-skill").updated(marks))
        add_example_events(actor, elo.id, today)
