"""The roll of honour, and a player's honours."""

from django.utils import timezone

from palmares.web.boards.services import boards
from palmares.web.models import ClosedSeason, Player
from palmares.web.names.services import names
from palmares.web.plays.services import plays


def three_wins(club, date="2024-03-01"):
    return [club.record("Ana", "Bo", date=date) for _ in range(3)]


def close(club, slug="main", season=2024):
    club.send(f"/boards/{slug}/{season}/close/")
    assert ClosedSeason.objects.filter(board__slug=slug, reopened=False).exists()


def test_a_past_season_has_a_champion_and_a_running_one_a_leader(club):
    assert "Honours appear with the first rated play" in club.page("/honours/")
    three_wins(club)
    club.record("Cy", "Di", date=(today := timezone.localdate()).isoformat())
    page = club.page("/honours/")
    assert f"{today.year} Cy Leader 2024 Ana Champion" in page
    assert "Longest streak Withheld" in page
    assert "Longest streak 3 Ana The most wins in a row" in club.page("/honours/", season=2024)
    assert "2024 Champion Awards · Most wins (3), Longest streak (3)" in club.page(
        club.player("Ana")
    )
    assert "Honours" not in club.page(club.player("Bo"))


def test_a_closed_seasons_honours_outlast_corrections_and_new_rules(club):
    won = three_wins(club)
    close(club)
    before = club.page("/honours/", season=2024)
    assert "Longest streak 3 Ana" in before
    for play in won:
        plays.void(club.actor, play.id)
    club.record("Bo", "Ana", date="2024-04-01")
    boards.adopt_rules(club.actor, club.board.id, club.board.rules().updated({"min_plays": 9}))
    assert club.page("/honours/", season=2024) == before
    assert "2024 Champion" in club.page(club.player("Ana"))


def test_a_merged_player_keeps_the_honours_of_both_names(club):
    three_wins(club)
    club.record("Anna", "Cy", date="2024-03-02")
    close(club)
    ana, anna = (Player.objects.get(name=name) for name in ("Ana", "Anna"))
    names.merge(club.actor, Player, ana.id, anna.id)
    assert "2024 Champion" in club.page(club.player("Anna"))


def test_a_season_that_kept_only_its_table_names_its_champion(club):
    three_wins(club)
    close(club)
    ClosedSeason.objects.update(archive=b"", closed_at=timezone.now())
    page = club.page("/honours/")
    assert "2024 Ana Champion" in page
    assert "kept only the final table" in page
    assert "Longest streak" not in page


def test_a_season_closed_early_has_a_champion_in_its_report(club):
    three_wins(club, date=(today := timezone.localdate()).isoformat())
    close(club, season=today.year)
    report = club.member.get(f"/boards/main/report/?season={today.year}").content.decode()
    assert "<small>Champion</small> Ana" in report


def test_a_closed_ladder_still_counts_rungs_climbed(club):
    club.add_board("Ladder", "ladder")
    club.record("Ana", "Bo", date="2024-03-01")
    club.record("Cy", "Ana", date="2024-03-02")
    close(club, "ladder")
    page = club.page(club.player("Cy"), board="ladder", season=2024)
    assert "Rung 1" in page
    assert "+2 3 → 1" in page
    assert "later passed" not in page
