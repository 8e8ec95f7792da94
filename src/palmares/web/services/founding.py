"""A new club: its first run, or the invented one."""

from palmares.rules.loading import preset
from palmares.web.models import Link, Member
from palmares.web.services import accounts, boards, imports, titles
from palmares.web.services.changes import Actor, alone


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
    with alone():
        organiser = accounts.join(link, username, password)
        boards.configure(Actor(organiser), name, language, time_zone, public=False)
        boards.add_board(Actor(organiser), board, preset(rules))
    return organiser


def found_example_club() -> None:
    from palmares.example import example_log

    actor, log = Actor(), example_log()
    with alone():
        boards.configure(actor, "Thursday Club (invented)", "en", "UTC", public=True)
        imports.import_log(actor, log, "plays.csv")
        titles.grade_all(actor, log.titles)
        boards.add_board(actor, "Club points", preset("club-points"))
        marks = {"provisional_plays": 10, "inactive_days": 120}
        boards.add_board(actor, "Elo", preset("elo").updated(marks))
        boards.add_board(actor, "Skill", preset("trueskill").updated(marks))
