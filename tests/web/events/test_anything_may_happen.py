"""Whatever is done to an event's plays and entrants, it can still be played to its end."""

import random
from contextlib import suppress

import pytest
from django.db.models import Q
from web.events.running import NAMES

from palmares.errors import InputError
from palmares.web.core.snapshot import snapshot
from palmares.web.events.queries.attention import ties
from palmares.web.events.queries.state import state_of
from palmares.web.events.services import entrants, events, rounds
from palmares.web.events.services.entrant_facts import NewEntrant
from palmares.web.events.services.results import Table, enter_round, record_result
from palmares.web.history.services.undoing import undo
from palmares.web.models import Change, Event, Play
from palmares.web.plays.services import plays

pytestmark = pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)

SYSTEMS = [
    ("knockout", {"third_place": True}),
    ("double-knockout", {}),
    ("round-robin", {"groups": 2, "qualifiers": 2}),
    ("tables", {"rounds": 3, "table_size": 3}),
]


def result(state, index, rng, draws=0.0):
    start = Table(state, index, snapshot()).start()
    places = rng.sample(range(1, len(start.entries) + 1), len(start.entries))
    places = [1] * len(places) if rng.random() < draws else places
    return start._replace(
        entries=[each._replace(place=n) for each, n in zip(start.entries, places, strict=True)]
    )


def open_pairings(state):
    return [at for at, each in enumerate(state.event.standing_pairings) if each.open]


def do_anything(actor, state, rng):
    roll, waiting, played = rng.random(), open_pairings(state), list(state.matched.plays)
    ids = [each["id"] for each in state.facts["pairings"]]
    if not state.started:
        rounds.pair(actor, state.id)
    elif roll < 0.5 and waiting:
        record_result(actor, ids[at := rng.choice(waiting)], result(state, at, rng, 0.15))
    elif roll < 0.65 and played:
        row = Play.objects.get(id=state.matched.plays[at := rng.choice(played)].id)
        plays.correct(actor, row.id, result(state, at, rng), row.revision)
    elif roll < 0.75 and played:
        plays.void(actor, int(state.matched.plays[rng.choice(played)].id))
    elif roll < 0.8 and (void := Play.objects.filter(voided=True).last()):
        plays.restore(actor, void.id)
    elif roll < 0.85 and waiting:
        absent = state.event.pairings[at := rng.choice(waiting)].sides[:1]
        enter_round(actor, state.id, {}, {ids[at]: {"absent": list(absent)}})
    elif 0.85 < roll < 0.88:
        entrants.withdraw(actor, state.id, rng.choice(state.players)[0])
    elif 0.88 < roll < 0.92 and state.first_round_not_begun:
        rounds.take_back(actor, state.id, state.first_round_not_begun)
    elif latest := Change.objects.filter(Q(kind="play") | Q(action="pair")).order_by("-id")[:3]:
        undo(actor, rng.choice(latest).id)


@pytest.mark.parametrize("seed", [0])
@pytest.mark.parametrize(("system", "settings"), SYSTEMS)
def test_an_event_ends(club, system, settings, seed):
    rng, actor = random.Random(seed), club.actor
    field = [NewEntrant([name]) for name in NAMES[: rng.randint(5, 8)]]
    number = events.create(actor, "Open", system, field, "Chess", seed=seed, **settings).id
    rounds.pair(actor, number)
    for _step in range(25):
        with suppress(InputError):
            do_anything(actor, state_of(number), rng)
        state = state_of(number)
        assert state.table.standings and not state.matched.doubled
    for _step in range(60):
        if (state := state_of(number)).finished:
            break
        if waiting := open_pairings(state):
            pairing = state.facts["pairings"][waiting[0]]["id"]
            record_result(actor, pairing, result(state, waiting[0], rng))
        elif tied := ties(state):
            entrants.put_ahead(actor, number, tied[0][0].player)
        else:
            rounds.pair(actor, number)
    assert state.table.winners and Event.objects.get().finished
