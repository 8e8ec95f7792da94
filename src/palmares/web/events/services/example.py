"""The invented club's two events: one that is finished, and one under way."""

import random
from datetime import date, timedelta

from palmares.web.core.actors import Actor
from palmares.web.core.snapshot import snapshot
from palmares.web.events.queries.state import EventState, state_of
from palmares.web.events.services import events, rounds
from palmares.web.events.services.entrant_facts import NewEntrant
from palmares.web.events.services.results import Table, enter_round

_TITLE = "Hive"


def add_example_events(actor: Actor, board: int, today: date) -> None:
    rng, players = random.Random(7), snapshot().recent_players(9)

    def start(name: str, system: str, entrants: int, day: date, **settings: object) -> int:
        field = [NewEntrant([player]) for player in players[:entrants]]
        about = {"board_id": board, "seeded": True, "date": str(day)} | settings
        return events.create(actor, name, system, field, _TITLE, **about).id

    def play(state: EventState, day: date, most: int) -> None:
        """The better seed usually wins."""
        results, club = {}, snapshot()
        waiting = [at for at, each in enumerate(state.event.pairings) if each.open]
        for at in waiting[:most]:
            first, second = state.event.pairings[at].sides
            places = (1, 2) if (first < second) == (rng.random() < 0.7) else (2, 1)
            blank = Table(state, at, club).start()
            entries = [e._replace(place=n) for e, n in zip(blank.entries, places, strict=True)]
            results[state.facts["pairings"][at]["id"]] = blank._replace(entries=entries, date=day)
        enter_round(actor, state.id, results, {})

    day = today - timedelta(days=1)
    cup = start("Thursday Cup", "knockout", 8, day, third_place=True)
    rounds.pair(actor, cup)
    while not (state := state_of(cup)).finished:
        play(state, day, 4)
    swiss = start("Club Swiss", "swiss", 9, today, rounds=4)
    for games in (4, 4, 2):
        rounds.pair(actor, swiss)
        play(state_of(swiss), day, games)
