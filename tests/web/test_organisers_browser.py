"""The organiser's forms on a phone: by keyboard or mouse, with or without scripts."""

import pytest
from web.phones import LAYOUT_FAULTS, phones, sqlite_only

from palmares.web.accounts.services import accounts
from palmares.web.models import Board, Title

pytestmark = sqlite_only


@pytest.fixture(scope="module")
def open_page(database):
    with phones() as open_page:
        yield open_page


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.parametrize("scripts", [True, False])
def test_rules_chosen_from_the_keyboard_are_stored(club, open_page, scripts):
    page = open_page(club.organiser, scripts=scripts)
    page.goto("/organise/board/")
    page.get_by_label("Name", exact=True).fill("Ours")
    for key in ("Tab", "ArrowUp"):
        page.keyboard.press(key)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert Board.objects.get(name="Ours").preset == "shared-skill"


@pytest.mark.parametrize("scripts", [True, False])
def test_choosing_rules_with_the_mouse_keeps_the_name_and_the_ticks(club, open_page, scripts):
    club.record("Ana", "Bo", game="Go")
    page = open_page(club.organiser, scripts=scripts)
    page.goto("/organise/board/")
    page.get_by_label("Name", exact=True).fill("Ours")
    page.get_by_text("Only some titles").click()
    page.get_by_label("Go", exact=True).check()
    page.get_by_text("Other rules", exact=True).click()
    page.get_by_role("radio", name="glicko2").check()
    assert not page.get_by_text("Parameters", exact=True).is_visible()
    press(page, "Show the parameters")
    page.get_by_label("How often ratings are updated").select_option(label="each week")
    press(page, "Save")
    board = Board.objects.get(name="Ours")
    assert (board.preset, board.title_ids()) == ("glicko2", [Title.objects.get().id])
    assert board.values == {"period": "week", "provisional_apart": True}


@pytest.mark.parametrize("scripts", [True, False])
def test_the_lab_adopts_only_what_was_compared_and_is_still_shown(club, open_page, scripts):
    club.record("Ana", "Bo")
    page = open_page(club.organiser, scripts=scripts)
    page.goto("/boards/main/lab/")
    k = page.get_by_label("The most that one play can move a rating")
    k.fill("40")
    press(page, "Compare")
    k.fill("24")
    press(page, "Adopt the new rules")
    assert Board.objects.get().values == {"k": 32}
    assert "Nothing was adopted" in page.get_by_role("status").first.inner_text()
    press(page, "Adopt the new rules")
    assert Board.objects.get().values == {"k": 24}


@pytest.mark.parametrize("language", ["fr", "ru"])
def test_the_first_run_fits_a_phone(blank, open_page, language):
    page = open_page()
    page.goto(f"/language/{language}/?next=/link/{accounts.first_run_link()}/")
    assert page.get_by_role("radio").count() == 6
    assert page.evaluate(LAYOUT_FAULTS)["faults"] == []
