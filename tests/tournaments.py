"""Invented events, played out."""

import subprocess
import sys
from dataclasses import replace

from palmares.events.entrants import new_event
from palmares.events.facts import Result, State
from palmares.events.pairing import next_pairings
from palmares.events.table import crosstable

WIN, DRAW, LOSS = Result((1, 2)), Result((1, 1)), Result((2, 1))


def event_of(size, system, **options):
    return new_event([f"P{at}" for at in range(size)], system, **options)


def paired(event):
    new = next_pairings(event)
    assert new.state == State.READY, new
    return event.extended(new)


def by_seed(pairing):
    return Result([sorted(pairing.sides).index(side) + 1 for side in pairing.sides])


def with_results(event, result_of=by_seed):
    pairings = zip(event.pairings, event.standing_pairings, strict=True)
    done = [own._replace(result=result_of(own)) if now.open else own for own, now in pairings]
    return replace(event, pairings=done)


def played_out(event, result_of=by_seed):
    event = with_results(event, result_of)
    while (new := next_pairings(event)).state == State.READY:
        event = with_results(event.extended(new), result_of)
    return event


def withdraw(event, *who):
    entrants = list(event.entrants)
    for at in who:
        entrants[at] = entrants[at]._replace(withdrawn=True)
    return replace(event, entrants=entrants)


def ranks(event):
    return {row.entrant: row.rank for row in crosstable(event).standings}


def checker(path, *options, tool="pairingchecker"):
    """What gacrux's own command says of a file."""
    command = [sys.executable, "-m", f"gacrux.{tool}", "-i", path, "-d", "T", *options]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    return done.stdout + done.stderr
