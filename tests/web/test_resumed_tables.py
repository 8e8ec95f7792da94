"""A play added at the end is rated from the table's last state, and equals a whole replay."""

import pytest

from palmares import Log, rate
from palmares.systems.state import SettledState
from palmares.testing.invented import play


@pytest.mark.parametrize("rules", ["elo", "shared-skill"])
def test_a_new_play_is_rated_alone_and_an_earlier_one_by_a_replay(club, rules, monkeypatch):
    club.add_board("New", rules)
    plays, sizes, extend = [], [], SettledState.extend

    def counted(state, log, *given, **named):
        sizes.append(len(log))
        return extend(state, log, *given, **named)

    def most_rated_at_once(*finish, date):
        plays.append(play(*finish, date=date, game="Chess"))
        wanted = {row.player: row.value for row in rate(Log.from_plays(plays), rules).standings}
        sizes.clear()
        club.record(*finish, date=date)
        assert club.values("board=new") == {name: round(value, 2) for name, value in wanted.items()}
        return max(sizes)

    monkeypatch.setattr(SettledState, "extend", counted)
    most_rated_at_once("Ana", "Bo", date="2025-01-09")
    assert most_rated_at_once("Bo", "Ana", date="2025-01-09") == 1
    assert most_rated_at_once("Cy", "Ana", "Bo", date="2025-02-01") == 1
    assert most_rated_at_once("Ana", "Cy", date="2025-01-20") == 4
