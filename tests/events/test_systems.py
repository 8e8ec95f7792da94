"""Each system's rules. Those with a project's name and number are faults reported there."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from tournaments import DRAW, LOSS, WIN, event_of, paired, played_out, ranks, with_results, withdraw

from palmares.errors import InputError
from palmares.events.bracket import NOBODY, bracket
from palmares.events.checks import check_late_entry
from palmares.events.entrants import new_event
from palmares.events.facts import Bye, ByeKind, Entrant, Format, Pairing, Points, Result, State
from palmares.events.pairing import next_pairings, resting_on, suggest
from palmares.events.table import crosstable


def sides(new):
    return [pairing.sides for pairing in new.pairings]


def late(event):
    check_late_entry(event)
    return replace(event, entrants=[*event.entrants, Entrant("Late")])


def test_four_players_in_three_swiss_rounds_all_meet():
    """phase-rs/phase 7937."""
    event = played_out(event_of(4, "swiss", rounds=4))
    assert sorted(tuple(sorted(each)) for each in sides(event)) == list(combinations(range(4), 2))
    new = next_pairings(event)
    assert new.state == State.NO_LEGAL_ROUND and "by hand" in new.notices[0]
    by_hand = [Pairing(4, (0, 1), WIN), Pairing(4, (2, 3), WIN)]
    assert crosstable(replace(event, pairings=[*event.pairings, *by_hand])).finished


def test_nobody_has_a_second_bye():
    """online-go.com 2412."""
    event = played_out(event_of(9, "swiss", rounds=5))
    assert len({bye.entrant for bye in event.byes}) == 5


def test_a_swiss_waits_and_takes_byes_and_late_entries():
    event = paired(event_of(6, "swiss", byes=[Bye(2, 0, ByeKind.HALF)]))
    assert next_pairings(event).state == State.WAIT
    event = paired(late(with_results(event)))
    seated = {side for each in event.pairings if each.round == 2 for side in each.sides}
    assert seated == {1, 2, 3, 4, 5, 6}
    assert crosstable(event).standings[0][1:4] == (0, "P0", 1.5)


@pytest.mark.parametrize(
    ("system", "options"),
    [("swiss", {}), ("round-robin", {}), ("tables", {}), ("tables", {"by_standing": True})],
)
def test_a_forbidden_pair_never_meets(system, options):
    """lichess-org/lila 6779."""
    forbidden = [(0, 6), (0, 1), (2, 3)]
    event = played_out(event_of(12, system, forbidden=forbidden, **options))
    assert crosstable(event).finished
    assert not [pair for pair in forbidden for each in sides(event) if set(pair) <= set(each)]


def test_bergers_table_for_six():
    """FIDE's General Regulations for Competitions, annex 1."""
    table = "16 25 34 64 53 12 26 31 45 65 14 23 36 42 51"
    new = next_pairings(event_of(6, "round-robin"))
    assert " ".join(f"{first + 1}{second + 1}" for first, second in sides(new)) == table
    assert [bye.entrant for bye in next_pairings(event_of(5, "round-robin")).byes] == [
        0,
        3,
        1,
        4,
        2,
    ]


def test_a_late_entry_meets_everyone_in_a_round_robin():
    event = played_out(late(paired(event_of(4, "round-robin"))))
    assert sorted(tuple(sorted(each)) for each in sides(event)) == list(combinations(range(5), 2))
    assert max(Counter((p.round, side) for p in event.pairings for side in p.sides).values()) == 1


@pytest.mark.parametrize(("played", "points"), [(1, {0: 3, 1: 2, 2: 1, 3: 0}), (2, None)])
def test_leaving_a_round_robin_before_half_way_strikes_the_games_out(played, points):
    """sendou.ink 2934. P4 wins what it plays of four games."""
    event = paired(event_of(5, "round-robin"))
    for at in [at for at, each in enumerate(event.pairings) if 4 in each.sides][:played]:
        event = event.with_result(at, WIN if event.pairings[at].sides[0] == 4 else LOSS)
    table = crosstable(with_results(withdraw(event, 4)))
    found = {row.entrant: row.points for row in table.standings}
    assert (found, table.left_out) == (points, [4]) if points else found[4] == 2
    assert all(
        row.entrant in event.pairings[cell.pairing].sides
        for row in table.standings
        for cell in row.cells
        if cell.opponents
    )


def circle(scores=((), (), ()), **options):
    games = zip([(0, 1), (1, 2), (2, 0)], scores, strict=True)
    pairings = [Pairing(at, pair, Result((1, 2), own)) for at, (pair, own) in enumerate(games, 1)]
    return event_of(3, "round-robin", pairings=pairings, **options)


def test_three_who_beat_one_another():
    """matchzy-auto-tournament 225."""
    assert ranks(circle([(3, 2), (9, 1), (4, 2)])) == {1: 1, 0: 2, 2: 3}
    assert ranks(circle()) == {0: 1, 1: 1, 2: 1}
    table = crosstable(circle(settled=[2]))
    assert [(row.entrant, row.rank, row.settled) for row in table.standings][:2] == [
        (2, 1, True),
        (0, 2, True),
    ]


def test_a_tie_for_the_last_place_of_a_group_is_for_the_organiser():
    new = next_pairings(circle(qualifiers=2))
    assert (new.state, new.tied) == (State.TIED, [0, 1, 2])
    assert sides(next_pairings(circle(qualifiers=2, settled=[2, 0]))) == [(2, 0)]


@pytest.mark.parametrize("groups", [2, 3, 4, 5])
def test_no_group_meets_itself_at_the_start_of_the_knockout(groups):
    event = with_results(paired(event_of(4 * groups, "round-robin", groups=groups, qualifiers=2)))
    tables = [{row.entrant for row in group} for group in crosstable(event).groups]
    assert tables[0] == {0, 2 * groups - 1, 2 * groups, 4 * groups - 1}
    first = [each for each in next_pairings(event).pairings if each.round == 4]
    assert first and not [each for each in first for t in tables if set(each.sides) <= t]
    assert [ranks(played_out(event))[at] for at in (0, 1)] == [1, 2]


def test_the_best_seeds_have_the_byes_and_meet_last():
    event = event_of(6, "knockout", third_place=True)
    new = next_pairings(event)
    assert (sides(new), [bye.entrant for bye in new.byes]) == ([(3, 4), (2, 5)], [0, 1])
    stages = bracket(done := played_out(event))
    assert [s.title for s in stages] == ["Quarter-finals", "Semi-finals", "Final", "Third place"]
    assert stages[0].matches[0].sides == (0, NOBODY) and stages[2].matches[0].sides == (0, 1)
    assert ranks(done) == {0: 1, 1: 2, 2: 3, 3: 4, 4: 5, 5: 5}


def test_a_drawn_knockout_game():
    event = paired(event_of(2, "knockout")).with_result(0, DRAW)
    assert sides(next_pairings(event)) == [(1, 0)]
    assert ranks(replace(event, drawn="seed")) == {0: 1, 1: 2}
    assert ranks(replace(event, pairings=[event.pairings[0]._replace(through=1)])) == {1: 1, 0: 2}


def test_a_second_final_only_if_the_unbeaten_finalist_lost():
    """Null-Signal-Games/cobra 12."""
    event = played_out(event_of(4, "double-knockout"))
    assert len(event.pairings) == 6
    upset = event.with_result(5, LOSS)
    assert sides(next_pairings(upset)) == [(1, 0)] and not crosstable(upset).winners


def test_a_withdrawal_sends_the_opponent_through():
    """tournament-organizer 1."""
    event = played_out(withdraw(paired(event_of(4, "knockout")), 0))
    assert [each.sides for each in event.pairings if each.result] == [(1, 2), (3, 1)]
    assert ranks(event) == {1: 1, 3: 2, 0: 3, 2: 3}


def test_coming_back_does_not_reopen_a_walkover():
    event = with_results(paired(event_of(8, "knockout")))
    gone = with_results(paired(withdraw(event, 3)))
    back = replace(paired(gone), entrants=event.entrants)
    assert next_pairings(back).state == State.WAIT and back.pairings[-1].sides == (0, 1)


def test_a_double_forfeit_puts_both_out():
    event = played_out(paired(event_of(4, "knockout")).with_result(0, None, absent=[0, 3]))
    assert len(event.pairings) == 2 and ranks(event) == {1: 1, 2: 2, 0: 2, 3: 2}


def test_a_correction_leaves_later_pairings_as_they_are():
    event = paired(with_results(paired(event_of(8, "knockout"))))
    assert [event.pairings[at].sides for at in resting_on(event, 0)] == [(0, 3)]
    assert resting_on(event, 4) == []
    assert ranks(played_out(event.with_result(0, LOSS)))[0] == 1
    assert ranks(played_out(event.with_result(0, DRAW))) == ranks(played_out(event))
    swiss = paired(with_results(paired(event_of(4, "swiss"))))
    assert resting_on(swiss, 0) == [2, 3]
    assert resting_on(paired(event_of(4, "round-robin")), 0) == []


def test_a_swap_by_hand_can_take_a_bye_away():
    event = paired(event_of(3, "knockout"))
    event = replace(event, pairings=[event.pairings[0]._replace(sides=(0, 2))])
    assert sides(played_out(event)) == [(0, 2), (1, 0)]


def test_a_drawn_knockout_takes_no_late_entry():
    with pytest.raises(InputError, match="has been drawn"):
        late(paired(event_of(4, "knockout")))


@pytest.mark.parametrize(
    ("size", "seats", "rounds"), [(9, 3, 4), (15, 3, 5), (16, 4, 5), (24, 4, 5)]
)
def test_tables_where_nobody_meets_twice(size, seats, rounds):
    for seed in range(5):
        event = event_of(size, "tables", table_size=seats, rounds=rounds, seed=seed)
        new = next_pairings(event)
        met = Counter(pair for each in sides(new) for pair in combinations(sorted(each), 2))
        assert len(met) == rounds * size * (seats - 1) // 2 and new.repeats == 0
        starts = [sum(each[0] == at for each in sides(new)) for at in range(size)]
        assert max(starts) - min(starts) <= 1
    assert next_pairings(event) == new != next_pairings(replace(event, seed=99))


def test_the_repeats_that_remain_are_counted():
    """Each table of four in round 2 has two pairs from round 1 at least."""
    new = next_pairings(event_of(8, "tables", rounds=2))
    assert (new.repeats, new.notices) == (4, ["4 repeated meetings remain."])


def test_tables_by_standing():
    event = with_results(paired(event_of(9, "tables", table_size=3, by_standing=True)))
    assert set(sides(next_pairings(event))[0]) == {min(each) for each in sides(event)}


def test_suggestions():
    assert suggest(6) == (Format.ROUND_ROBIN, 5)
    assert suggest(20) == (Format.SWISS, 6)
    assert suggest(12, sides=4) == (Format.TABLES, 3)


@pytest.mark.parametrize(
    ("size", "system", "options", "message"),
    [
        (1, "swiss", {}, "two entrants or more"),
        (1001, "swiss", {}, "at most 1000 entrants"),
        (65, "round-robin", {}, "at most 64"),
        (4, "swis", {}, 'Did you mean "swiss"'),
        (4, "swiss", {"rounds": 41}, "from 1 to 40"),
        (4, "swiss", {"points": Points(0, 1, 2)}, "from a win down"),
        (4, "swiss", {"points": Points(float("nan"))}, "from a win down"),
        (4, "swiss", {"tie_breaks": ["WIN/C1"]}, "no tie-break"),
        (4, "swiss", {"groups": 2}, "Only a round-robin"),
        (4, "swiss", {"forbidden": [(0, 9)]}, "not an entrant"),
        (
            4,
            "swiss",
            {"pairings": [Pairing(1, (0, 1)), Pairing(1, (0, 2))]},
            "P0 is in round 1 twice",
        ),
        (4, "swiss", {"pairings": [Pairing(1, (0, 1, 2))]}, "cannot pair these sides"),
        (4, "swiss", {"pairings": [Pairing(1, (0, 1), Result((1,)))]}, "does not fit"),
        (4, "tables", {"table_size": 2}, "from 3 to 20"),
        (4, "tables", {"tie_breaks": ["BH"]}, "no tie-break"),
    ],
)
def test_bad_facts_are_refused(size, system, options, message):
    with pytest.raises(InputError, match=message):
        next_pairings(event_of(size, system, **options))


def test_a_player_is_in_one_team_only():
    with pytest.raises(InputError, match="ana is named twice"):
        new_event([["Ana", "Bo"], ["ana", "Cy"]], "knockout")


def test_a_tie_settled_in_a_group_does_not_decide_the_podium():
    """Every game of both groups is drawn, so the organiser names the four who go on."""
    event = paired(event_of(6, "round-robin", groups=2, qualifiers=2))
    for at in range(len(event.pairings)):
        event = event.with_result(at, DRAW)
    event = played_out(replace(event, settled=[0, 3, 1, 2]))
    assert ranks(event) == {0: 1, 1: 2, 2: 3, 3: 3, 4: 5, 5: 5}
    assert ranks(replace(event, settled=[0, 3, 1, 2, 2])) == {0: 1, 1: 2, 2: 3, 3: 4, 4: 5, 5: 5}


def corrected(event, index):
    """As on the site, matches that rest on the result and have none are paired again."""
    unplayed = {at for at in resting_on(event, index) if event.pairings[at].open}
    pairings = event.with_result(index, LOSS).pairings
    return replace(event, pairings=[p for at, p in enumerate(pairings) if at not in unplayed])


@pytest.mark.parametrize("size", [4, 5, 6, 8, 11])
def test_a_late_correction_gives_nobody_a_walkover_in_a_double_knockout(size):
    """One half of the bracket runs ahead of the other, and then an early result is turned round."""
    for seed in range(40):
        random, event = Random(seed), paired(event_of(size, "double-knockout"))
        corrected_after = random.randrange(2, 2 * size - 2)
        while waiting := [at for at, each in enumerate(event.pairings) if each.open]:
            event = event.with_result(random.choice([waiting[-1], *waiting]), WIN)
            done = [at for at, each in enumerate(event.pairings) if not each.open]
            if len(done) == corrected_after:
                event = corrected(event, random.choice(done))
            event = event.extended(next_pairings(event))
        matches = [match for stage in bracket(event) for match in stage.matches]
        assert all(match.pairings or NOBODY in match.sides for match in matches), seed
        assert len(crosstable(event).winners) == 1
