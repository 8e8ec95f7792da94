"""Recording and correcting through the form. Figures are Elo by hand, at K = 32."""

from datetime import timedelta

import pytest
from django.utils import timezone
from web.clubs import form_of, in_order, shown_on, text_of

from palmares.web.models import Board, Change, Play, Player, Title
from palmares.web.plays.views.verdicts import Verdict

ANA, BO, CY = ({"player": name} for name in ("Ana", "Bo", "Cy"))


@pytest.mark.parametrize(
    ("form", "values"),
    [
        (in_order("Ana", "Bo", "Cy"), {"Ana": 1516, "Bo": 1500, "Cy": 1484}),
        (form_of(ANA | {"place": 1}, BO | {"place": 1}), {"Ana": 1500, "Bo": 1500}),
        (
            form_of(ANA | {"place": 1}, BO | {"won": "on", "place": 2}, CY, mode="winner"),
            {"Bo": 1516, "Ana": 1492, "Cy": 1492},
        ),
        (
            form_of(ANA | {"score": -3, "place": 1}, BO | {"score": 0, "place": 2}, mode="scores"),
            {"Bo": 1516, "Ana": 1484},
        ),
        (
            form_of(ANA | {"team": "A", "place": 1}, BO | {"place": 2}, CY | {"team": "A"}),
            {"Ana": 1516, "Cy": 1516, "Bo": 1484},
        ),
        (form_of(ANA | {"place": 1}, {"guest": "on", "place": 2}, {}), {"Ana": 1516}),
        (in_order("Ana", "Bo", unrated="forfeit"), {}),
    ],
    ids=["order", "tie", "winner", "scores", "teams", "guest", "forfeit"],
)
def test_each_way_of_writing_a_result(club, form, values):
    assert "The play is recorded." in club.send("/record/", form)
    assert club.values() == values


@pytest.mark.parametrize(
    ("form", "words"),
    [
        (form_of(), "Add the players first."),
        (form_of(ANA, BO, mode="scores"), "The scores decide who wins"),
        (form_of(ANA, BO, mode="together"), "whether everyone won or lost"),
        (in_order("Ana", " ANA "), "is in this play twice"),
        (in_order("Ana", "Bo", date="2999-01-01"), "The date 2999-01-01 is in the future."),
        (in_order("Ana", "B\x07o"), "control character"),
        (form_of(ANA | {"place": 1, "handicap": 500}, BO), "A handicap is a factor"),
        (form_of(ANA | {"score": "nan"}, BO, mode="scores"), "is not one score"),
    ],
)
def test_a_wrong_play_is_explained_and_stores_nothing(club, form, words):
    response = club.member.post("/record/", form)
    assert words in text_of(response)
    assert 'value="Chess"' in response.content.decode()
    assert not any(model.objects.exists() for model in (Play, Player, Title))


def test_an_erased_name_is_refused_in_place_of_the_sentence(club):
    club.record("Ana", "Bo")
    club.send(club.player("Ana") + "erase/")
    said = club.send("/record/", in_order("Bo", "ana"), check="")
    assert "The name ana was erased" in said
    assert "Bo beat ana" not in said


def test_an_erased_player_is_not_suggested_for_a_new_name(club):
    club.record("Ana", "Bo")
    club.send(club.player("Ana") + "erase/")
    said = club.send("/record/", in_order("Bo", "Form", agreed=[]), check="")
    assert "Bo beat Form" in said
    assert "Did you mean" not in said


def test_each_change_is_shown_with_its_working(club):
    page = club.send("/record/", in_order("Ana", "Bo"))
    assert "Ana now 1st +16 1500 → 1516 K 32 x (result 1 - expected 0.500) = +16.00" in page


def test_a_double_tap_records_once_but_going_back_for_another_play_does_not(club):
    finishes = [("Ana", "Bo"), ("Ana", "Bo"), ("Bo", "Ana")]
    pages = [club.send("/record/", in_order(*finish, key="one page")) for finish in finishes]
    assert ["Recorded already" in page for page in pages] == [False, True, False]
    assert Play.objects.count() == 2


def test_a_past_date_is_replayed_in_its_place(club):
    club.send("/record/", in_order("Bo", "Cy", date="2025-03-01"))
    club.send("/record/", in_order("Bo", "Ana", date="2025-01-01"))
    assert club.values() == {"Bo": 1531.26, "Cy": 1484.74, "Ana": 1484}


def test_marking_a_title_as_lowest_wins_turns_its_scored_plays_round(club):
    club.send("/record/", form_of(ANA | {"score": 9}, BO | {"score": 4}, mode="scores"))
    club.send(club.title("Chess") + "grades/", lowest_wins="on")
    assert club.values() == {"Bo": 1516, "Ana": 1484}


def test_two_editors_do_not_overwrite_each_other(club):
    play = club.record("Ana", "Bo")
    address = f"/plays/{play.id}/correct/"
    club.send(address, in_order("Bo", "Ana", revision=play.revision))
    refused = club.organiser.post(address, in_order("Ana", "Cy", revision=play.revision))
    assert "It now reads: 9 Jan 2025 · Chess · 1st Bo, 2nd Ana." in text_of(refused)
    assert club.values() == {"Bo": 1516, "Ana": 1484}
    assert not Player.objects.filter(name="Cy").exists()
    shown = shown_on(refused)
    club.send(address, in_order("Ana", "Cy", revision=play.revision, shown=shown))
    assert club.values() == {"Ana": 1516, "Cy": 1484}


def test_a_correction_keeps_a_date_that_is_only_partly_known(club):
    play = club.record("Ana", "Bo", date="2024-03-??")
    club.send(f"/plays/{play.id}/correct/", in_order("Bo", "Ana", date="", revision=play.revision))
    assert Play.objects.get().date == "2024-03-??"
    assert club.values()["Bo"] == 1516


def test_a_play_without_a_result_can_still_be_corrected(club):
    play = club.record("?Ana", "?Bo")
    club.send(f"/plays/{play.id}/correct/", form_of(ANA, CY, revision=play.revision))
    assert "Not rated: no result. – Ana – Cy" in club.page(f"/plays/{play.id}/")


def test_a_member_may_change_only_their_own_play_and_only_for_a_day(club):
    theirs = club.record("Ana", "Bo")
    own, old = (club.member.post("/record/", in_order("Cy", name)).url for name in ("Di", "Ed"))
    Change.objects.filter(id=club.last_change().id).update(at=timezone.now() - timedelta(hours=25))
    for address, status in ((f"/plays/{theirs.id}/", 403), (old, 403), (own, 302)):
        assert club.member.post(address + "void/").status_code == status
        assert (club.member.get(address + "correct/").status_code == 403) == (status == 403)
    assert club.table()["plays"] == 2


def test_a_pace_is_recorded_and_a_correction_can_clear_it(club):
    club.send("/record/", in_order("Ana", "Bo", pace="blitz"))
    play = Play.objects.get()
    assert play.pace == "blitz"
    form = club.organiser.get(f"/plays/{play.id}/correct/").content.decode()
    assert '<option value="blitz" selected>' in form
    club.send(f"/plays/{play.id}/correct/", in_order("Ana", "Bo", pace="", revision=play.revision))
    assert Play.objects.get().pace == ""


def test_going_back_after_a_correction_says_what_has_become_of_the_play(club):
    club.member.post("/record/", in_order("Ana", "Bo"))
    play = Play.objects.get()
    address, sent = f"/plays/{play.id}/correct/", in_order("Bo", "Ana", revision=play.revision)
    club.member.post(address, sent)
    asked = text_of(club.member.post(address, sent | {"check": ""}))
    assert "This correction is saved already." in asked and "replaces" not in asked
    assert "saved already." in text_of(club.member.post(address, sent, follow=True))
    other = text_of(club.member.post(address, in_order("Cy", "Ana", revision=play.revision)))
    assert "This play has changed since you opened the form. It now reads" in other
    assert "Someone else" not in other
    assert club.values() == {"Bo": 1516, "Ana": 1484}


def test_a_player_who_has_left_is_asked_about_unless_the_play_had_them(club):
    old = club.record("Ana", "Bo")
    club.send(club.player("Bo") + "name/", left="yes")
    assert "Bo has left the club." in club.send("/record/", in_order("bo", "Cy"))
    assert Play.objects.count() == 1
    assert "is recorded" in club.send("/record/", in_order("bo", "Cy", agreed=["left:bo"]))
    turned = in_order("Bo", "Ana", revision=old.revision)
    assert "Corrected" in club.send(f"/plays/{old.id}/correct/", turned)


def test_a_play_that_the_opponent_saves_at_the_same_moment_is_not_doubled(club, monkeypatch):
    verdict_of = Verdict.of

    def opponent_comes_first(form):
        club.record("Ana", "Bo")
        return verdict_of(form)

    sent = in_order("Ana", "Bo", after=0)
    sent["shown"] = shown_on(club.member.post("/record/", sent | {"check": ""}))
    monkeypatch.setattr(Verdict, "of", opponent_comes_first)
    assert "Recorded already." in text_of(club.member.post("/record/", sent, follow=True))
    assert Play.objects.count() == 1


@pytest.mark.parametrize("way", ["member", "organiser", "rename"])
def test_a_name_that_a_correction_took_out_is_free(club, way):
    play = club.record("Ana", "Zoe")
    club.send(f"/plays/{play.id}/correct/", in_order("Ana", "Bo", revision=play.revision))
    if way == "member":
        club.member.post("/me/", {"name": "Zoe"})
    elif way == "organiser":
        club.send("/organise/player/", name="Zoe")
    else:
        club.send(club.player("Bo") + "name/", name="Zoe")
        assert club.values() == {"Ana": 1516, "Zoe": 1484}
    assert "Zoe" in club.page("/players/")
    if way == "rename":
        club.undo()
        assert club.values() == {"Ana": 1516, "Bo": 1484}


def test_a_play_that_would_count_nowhere_without_a_pace_is_asked_about(club):
    Board.objects.update(pace=["classical"])
    assert "counts on no leaderboard" in club.send("/record/", in_order("Ana", "Bo", game="Chess"))
    assert not Play.objects.exists()
    club.send("/record/", in_order("Ana", "Bo", game="Chess", pace="classical"))
    assert club.values() == {"Ana": 1516, "Bo": 1484}
    assert "is recorded" in club.send("/record/", in_order("Ana", "Cy", game="Azul"))
    preview = club.page(club.upload("date,game,winner,loser\n2025-01-09,Chess,Cy,Bo\n").url)
    assert "for their pace or lack of one: 1" in preview
