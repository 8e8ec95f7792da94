"""What users of other tools have complained of. Figures are Elo by hand, at K = 32."""

from web.clubs import form_of, in_order, text_of

from palmares import StartRating
from palmares.web.boards.services.start_ratings import set_start
from palmares.web.models import Play

BGG_PLAY = """<play id="{id}" date="2025-01-09" quantity="1" incomplete="0" nowinstats="0">
<item name="Azul" objecttype="thing" objectid="1"/><players>
<player name="Ana" score="{score}" win="1"/><player name="Bo" score="" win="0"/></players></play>"""


def bgg(*ids, score="10"):
    return f"<plays>{''.join(BGG_PLAY.format(id=id, score=score) for id in ids)}</plays>"


def test_a_wrong_result_can_be_voided(club):
    club.send(f"/plays/{club.record('Ana', 'Bo').id}/void/")
    assert club.table()["plays"] == 0
    club.record("Bo", "Ana")
    assert club.values() == {"Bo": 1516, "Ana": 1484}


def test_an_older_result_can_be_corrected(club):
    first = club.record("Ana", "Bo")
    club.record("Bo", "Cy")
    assert club.values()["Ana"] == 1516
    club.send(f"/plays/{first.id}/correct/", in_order("Bo", "Ana", revision=first.revision))
    assert club.values() == {"Bo": 1531.26, "Cy": 1484.74, "Ana": 1484}


def test_a_visitor_reads_a_published_table_and_changes_nothing(club):
    play = club.record("Ana", "Bo")
    club.publish()
    assert "1 Ana 1 1516" in text_of(club.visitor.get("/"))
    club.visitor.post(f"/plays/{play.id}/void/")
    club.visitor.post("/record/", in_order("Bo", "Ana"))
    assert club.values() == {"Ana": 1516, "Bo": 1484}


def test_voiding_restores_the_uncertainty_too(club):
    club.record("Ana", "Bo")
    before = club.table("rules=trueskill")
    second = club.record("Bo", "Ana")
    assert club.table("rules=trueskill") != before
    club.send(f"/plays/{second.id}/void/")
    assert club.table("rules=trueskill") == before


def test_the_leader_never_lags_a_play_behind(club):
    leaders = []
    for finish in (("Ana", "Bo"), ("Bo", "Ana"), ("Ana", "Bo")):
        club.send("/record/", in_order(*finish))
        leaders.append(club.organiser.get("/").content.decode().split('class="leader"')[1])
    assert [row.split("</a>")[0].rpartition(">")[2] for row in leaders] == ["Ana", "Bo", "Ana"]


def test_place_zero_is_refused_unless_the_import_declares_it(club):
    sheet = "play,player,place\n1,Ana,0\n1,Bo,1\n1,Cy,2\n"
    assert "Nothing was imported" in club.import_file(sheet)
    club.send("/record/", form_of({"player": "Ana", "place": 0}, {"player": "Bo", "place": 1}))
    assert not Play.objects.exists()
    club.import_file(sheet, places_from_zero="on")
    assert club.values() == {"Ana": 1516, "Bo": 1500, "Cy": 1484}


def test_everyone_can_lose_together(club):
    rows = [{"player": name, "score": 12} for name in ("Ana", "Bo", "Cy")]
    page = club.send("/record/", form_of(*rows, mode="together", together="lost"))
    assert "Everyone lost. Not rated: co-operative." in page
    assert club.values() == {}
    assert "Ana 1 9 Jan 2025" in club.page("/players/")


def test_duplicate_players_merge_and_stay_merged(club):
    club.record("Ana", "Bo")
    club.record("Anna", "Cy")
    assert "Are Ana and Anna one person?" in club.page("/players/")
    assert "Plays 2 Wins" in club.send(club.player("Anna") + "name/", into="ana")
    assert club.values()["Ana"] == 1531.26
    club.import_file("date,winner,loser\n2025-02-01,Anna,Di\n")
    assert set(club.values()) == {"Ana", "Bo", "Cy", "Di"}


def test_overlapping_exports_make_no_duplicates(club):
    club.import_file(bgg(1, 2), "first.xml")
    assert "1 added, 1 already present" in club.import_file(bgg(2, 3), "second.xml")
    assert club.table()["plays"] == 3


def test_a_score_in_words_is_kept_and_is_no_zero(club):
    club.import_file(bgg(1, score="about 50"), "plays.xml")
    play = Play.objects.get()
    assert [entry["score"] for entry in play.facts()["entries"]] == [None, None]
    assert "1 Ana about 50" in club.page(f"/plays/{play.id}/")


def test_tied_teams_share_a_rank_in_either_order(club):
    first = club.record("A+B=C+D", "E+F")
    table = club.table("rules=trueskill")["standings"]
    club.send(f"/plays/{first.id}/void/")
    club.record("C+D=A+B", "E+F")
    assert [row["rank"] for row in table] == [1, 1, 1, 1, 5, 5]
    assert club.values("rules=trueskill") == {r["player"]: round(r["value"], 2) for r in table}


def test_an_absent_player_is_listed_apart_and_keeps_her_rating(club):
    club.add_board("Active", "elo", k=32, inactive_days=90, provisional_plays=2)
    club.record("Ana", "Di", date="2025-01-01")
    club.record("Bo", "Cy", date="2025-07-20")
    page = club.page("/boards/active/")
    assert "1 Bo provisional 1 1516" in page
    assert "Inactive – Ana provisional 1 1516" in page


def test_singles_and_doubles_are_rated_apart(club):
    club.add_board("Singles", "elo", sides="singles", k=32)
    club.add_board("Doubles", "elo", sides="teams", k=32)
    club.record("Ana", "Bo")
    club.record("Bo+Cy", "Ana+Di")
    assert club.values("board=singles") == {"Ana": 1516, "Bo": 1484}
    assert club.values("board=doubles") == {"Bo": 1516, "Cy": 1516, "Ana": 1484, "Di": 1484}


def test_the_points_at_stake_are_shown_with_the_expectation(club):
    ratings = [StartRating("Ana", 1600), StartRating("Bo", 1400)]
    set_start(club.actor, club.board.id, ratings)
    page = club.page("/tonight/", player=["Ana", "Bo"], split="together")
    assert "Expected score 0.760 At stake first draw last Ana 1600 +7.69 −8.31 −24.31" in page


def test_a_bye_is_no_rated_game(club):
    def line(number, name, points, game):
        return f"001 {number:4} m    {name:33} {'':32}{points:4.1f} {number:4}  {game}"

    lines = [
        line(1, "Ana", 1, "   2 w 1"),
        line(2, "Bo", 0, "   1 b 0"),
        line(3, "Cy", 1, "0000 - F  0000   -"),
    ]
    club.import_file("\n".join(["012 Invented Open", *lines]), "open.trf")
    assert club.values() == {"Ana": 1516, "Bo": 1484}
