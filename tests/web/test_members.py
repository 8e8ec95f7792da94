"""Accounts and their players, invitations, and players who have left."""

import re

import pytest
import segno
from web.clubs import PASSWORD, browser_of, text_of

from palmares.web.accounts.services import accounts
from palmares.web.core.snapshot import snapshot
from palmares.web.models import Link, Member, Player, Role, Title


def number(name):
    return Player.objects.get(name=name).id


def marked(browser):
    return re.findall(r"<tr[^>]*aria-current.*?<a [^>]*>(.*?)</a>", browser.get("/").text, re.S)


def ranks(club, query="board=main"):
    return [(row["rank"], row["player"]) for row in club.table(query)["standings"]]


def test_a_newcomer_picks_a_free_player_or_makes_one(club):
    club.record("Chloé", "Bo")
    link = f"/link/{accounts.invite(club.actor, Role.MEMBER, reusable=True)}/"
    chloe, other = browser_of(), browser_of()
    joined = chloe.post(link, {"username": "Chloe Martin", "password": PASSWORD}, follow=True)
    assert "I am Chloé" in text_of(joined)
    assert marked(chloe) == []
    chloe.post("/me/", {"player": number("Chloé")})
    assert (chloe.get("/me/").url, marked(chloe)) == (club.player("Chloé"), ["Chloé"])
    chloe.post("/me/", {"player": number("Bo")})
    assert marked(chloe) == ["Chloé"]

    other.post(link, {"username": "chloé", "password": PASSWORD})
    assert "Chloé" not in text_of(other.get("/me/"))
    assert "already has the account" in text_of(other.post("/me/", {"player": number("Chloé")}))
    assert "already called" in text_of(other.post("/me/", {"name": "CHLOÉ"}))
    other.post("/me/", {"name": "Chloé D."})
    assert other.get("/me/").url == club.player("Chloé D.")


def test_an_organiser_is_offered_matches_and_can_link_unlink_and_rename(club):
    club.record("MAX", "Bo")
    account = f"/organise/members/{club.max.id}/"
    assert "Link to MAX" in club.page("/organise/members/")
    assert marked(club.member) == []
    assert "Plays as MAX" in club.send(account, player=number("MAX"))
    assert marked(club.member) == ["MAX"]
    club.send(account, do="unlink")
    assert marked(club.member) == []
    assert "already called" in club.send(account, do="rename", name="olga")
    club.send(account, do="rename", name="Maxime")
    assert browser_of().post("/login/", {"username": "maxime", "password": PASSWORD}).url == "/"
    history = club.page("/organise/history/")
    for line in ("linked to a player: Max MAX", "unlinked from its player", "Max Maxime"):
        assert line in history


def test_a_link_follows_a_merge_and_two_accounts_never_share_a_player(club):
    club.record("Ann", "Bo")
    club.record("Anne", "Cy")
    ann, _cy = club.join("Ann"), club.join("Cy")
    assert "each have an account" in club.send(club.player("Ann") + "name/", into="Cy")
    club.send(club.player("Ann") + "name/", into="Anne")
    assert marked(ann.browser) == ["Anne"]
    taken = club.send(f"/organise/members/{club.max.id}/", player=number("Anne"))
    assert "already has the account Ann" in taken
    club.undo()
    assert marked(ann.browser) == ["Ann"]


def test_undoing_an_import_keeps_a_player_who_has_an_account(club):
    club.import_file("winner,loser\nAna,Bo\n")
    change, ana = club.last_change(), club.join("Ana")
    club.undo(change)
    assert [player.name for player in Player.objects.all()] == ["Ana"]
    assert ana.browser.get("/me/", follow=True).status_code == 200


@pytest.mark.parametrize(("do", "line"), [("close", "Account closed"), ("promote", "Made an org")])
def test_closing_and_promoting_are_confirmed_and_noted(club, do, line):
    before, account = club.max.facts(), f"/organise/members/{club.max.id}/"
    assert re.search(r"Max[a-z ]*\?", club.send(account, do=do))
    assert Member.objects.get(id=club.max.id).facts() == before
    club.send(account, do=do, sure="yes")
    assert Member.objects.get(id=club.max.id).facts() != before
    assert line in club.page("/organise/history/")


def test_an_invitation_is_made_once_and_shown_with_its_qr_code(club, monkeypatch):
    shown = club.organiser.post("/organise/invitations/", {"whom": "one"}).url
    first, second = (club.organiser.get(shown).text for _reload in range(2))
    (link,) = {re.search("data-selects>(.*)</textarea>", page)[1] for page in (first, second)}
    assert Link.objects.count() == 1
    assert (
        re.search(
            r'stroke="#000" (d="[^"]*")',
            segno.make_qr(link, error="m").svg_inline().replace(' class="qrline"', ""),
        )[1]
        in first
    )
    assert "style" not in first[first.index("<main") :]
    assert "only on this machine" in first
    monkeypatch.setattr("django.conf.settings.PUBLIC_URL", "https://club.example")
    assert "only on this machine" not in club.page(shown)
    assert link[-20:] not in browser_of(club.olga).get(shown).text

    assert "already have an account" in text_of(club.member.get(link))
    club.member.post(link, {"username": "Max again", "password": PASSWORD})
    assert (Member.objects.count(), Link.objects.count()) == (2, 1)


def test_a_player_who_left_is_out_of_the_pickers_and_the_current_table_only(club):
    club.record("Ana", "Bo", date="2024-05-01")
    club.record("Ana", "Cy")
    before = club.values()
    club.send(club.player("Ana") + "name/", left="yes")
    change = club.last_change()
    assert ranks(club) == [(1, "Cy"), (2, "Bo")]
    assert club.values() == {"Cy": before["Cy"], "Bo": before["Bo"]}
    assert "Ana" not in [*snapshot().recent_players(9), *dict(snapshot().roster).values()]
    assert "Ana has left" in club.page("/players/")
    assert "Ana" in club.page("/plays/")
    assert ranks(club, "board=main&season=2024") == [(1, "Ana"), (2, "Bo")]
    assert ranks(club, "board=main&season=2025") == [(1, "Cy")]
    club.send("/boards/main/2025/close/")
    assert ranks(club, "board=main&season=2025") == [(1, "Ana"), (2, "Cy")]
    club.undo(change)
    assert club.values() == before


def test_a_player_who_left_is_out_of_the_table_of_pairs(club):
    club.import_file("play,player,team,place\n1,Ana,A,1\n1,Bo,A,1\n1,Cy,B,2\n1,Di,B,2\n")
    club.send(club.player("Ana") + "name/", left="yes")
    pairs = club.page("/").partition("Pairs")[2].partition("Latest plays")[0]
    assert ("Ana" in pairs, "Cy" in pairs) == (False, True)


def test_merging_titles_keeps_the_grades_and_undoing_takes_them_back(club):
    club.record("Ana", "Bo", game="Chess")
    club.record("Ana", "Bo", game="Echecs")
    club.send(club.title("Chess") + "grades/", luck=5, duration=3, difficulty=4)
    club.add_board("Points", "club-points")
    club.send(club.title("Chess") + "name/", into="Echecs")
    kept = Title.objects.get(name="Echecs")
    assert (kept.luck, kept.duration, kept.difficulty) == (5, 3, 4)
    assert club.table("board=points")["plays"] == 2
    club.undo(club.last_change().part_of)
    assert dict(Title.objects.values_list("name", "luck")) == {"Chess": 5, "Echecs": None}


def test_the_first_name_of_a_chain_of_merges_can_be_separated(club):
    for name in ("An", "Ann", "Anne"):
        club.record(name, "Bo")
    club.send(club.player("An") + "name/", into="Ann")
    club.send(club.player("Ann") + "name/", into="Anne")
    assert 'name="separate" value="an"' in club.organiser.get(club.player("Anne") + "name/").text
    club.send(club.player("Anne") + "name/", separate="an")
    assert {r["player"]: r["plays"] for r in club.table()["standings"]} == {
        "An": 1,
        "Anne": 2,
        "Bo": 3,
    }


@pytest.mark.parametrize(
    ("typed", "name"), [("zoe", "Zoé"), ("ZOÉ", "Zoe"), ("lukasz", "Łukasz"), ("петр", "Пётр")]
)
def test_a_search_needs_no_accents(club, typed, name):
    club.record(name, "Bo")
    listed = club.page("/players/", q=typed)
    assert (name in listed, "Bo" in listed) == (True, False)
