"""A club's first evening, in a real browser on a phone's screen."""

import pytest
from web.browsing import chromium, follow, phone_page, press, sees

SHEET = "when,what,top,other\n2025-01-09,Chess,Ana,Bo\n2025-01-16,Chess,Anna,Cy\n"
TWO_TAPS = "(button) => { button.click(); setTimeout(() => button.click(), 15); }"


@pytest.fixture
def page():
    with chromium() as browser, phone_page(browser) as page:
        yield page


def first_run(page, server):
    page.goto(server.start().link)
    sees(page, "Welcome to Palmares")
    assert page.get_by_label("Time zone").input_value() == "Europe/Paris"
    page.get_by_label("The club's name").fill("Thursday Club")
    page.get_by_label("Your name").fill("Olga")
    page.get_by_label("New password").fill("green-baize-7")
    press(page, "Open the club")
    sees(page, "No plays here yet")


def test_first_run_import_merge_record_correct_and_the_lab(page, server, tmp_path):
    first_run(page, server)

    (tmp_path / "plays.csv").write_text(SHEET)
    follow(page, "Import a file")
    page.get_by_label("File").set_input_files(tmp_path / "plays.csv")
    press(page, "Preview")
    sees(page, "Nothing was imported")
    for header, role in {
        "when": "Date",
        "what": "Title",
        "top": "Winner",
        "other": "Loser",
    }.items():
        page.get_by_label(header, exact=True).select_option(label=role)
    press(page, "Update the preview")
    # Two taps, the second after the first has reached the server.
    page.get_by_role("button", name="Import 2 plays").evaluate(TWO_TAPS)
    sees(page, "2 added")

    follow(page, "More", "Players", "Anna", "Rename, merge or erase")
    page.get_by_label("Merge into").fill("Ana")
    press(page, "Merge")
    sees(page, "Rating 1515.8 Plays 2 Wins, draws and losses 2–0–0")

    follow(page, "Record")
    press(page, "Chess", "Bo")
    page.get_by_label("Type a name").fill("Di")
    page.keyboard.press("Enter")
    sees(page, "New: Di")
    page.get_by_role("button", name="Save the play").dblclick()
    sees(page, "1492 → 1500.18 K 16 x (result 1 - expected 0.488)")

    follow(page, "Correct")
    page.get_by_role("group", name="Di", exact=True).get_by_role("button", name="Di").click()
    press(page, "Save the play")
    sees(page, "1492 → 1484.18")
    follow(page, "Standings")
    sees(page, "3 plays")

    follow(page, "Rules lab")
    page.get_by_label("The most that one play can move a rating").fill("32")
    press(page, "Compare")
    sees(page, "Ana 1515.8 1st 1531.3 1st")
    sees(page, "still comes first")
    press(page, "Adopt the new rules")
    sees(page, "Ana 2 1531.3")
