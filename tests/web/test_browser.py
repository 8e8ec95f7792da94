"""A club's first evening, in a real browser on a phone's screen."""

import re
import shutil

import pytest
from web.processes import missing

SHEET = "when,what,top,other\n2025-01-09,Chess,Ana,Bo\n2025-01-16,Chess,Anna,Cy\n"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

# Controls without a name, and whether the page is wider than the screen.
FAULTS = """() => [
  ...[...document.querySelectorAll("input:not([type=hidden]), select, textarea, button, a")]
    .filter((e) => !(e.labels?.length || e.ariaLabel || e.matches("a, button") && e.textContent))
    .map((e) => e.outerHTML),
  ...(document.documentElement.scrollWidth > innerWidth ? [`${location} is too wide`] : []),
]"""
TWO_TAPS = "(button) => { button.click(); setTimeout(() => button.click(), 15); }"


@pytest.fixture
def page():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        chromium = None
    if not chromium:
        missing("Chromium or Playwright")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": 360, "height": 740}, timezone_id="Europe/Paris")
        page.set_default_timeout(60_000)
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        # The console is where a breach of the content security policy is reported.
        page.on("console", lambda message: faults.append(message.text))
        yield page
        browser.close()
    assert faults == []


def sees(page, words):
    from playwright.sync_api import expect

    pattern = re.compile(r"\s*".join(map(re.escape, words.split())))
    expect(page.get_by_role("main")).to_contain_text(pattern, use_inner_text=True)
    assert page.evaluate(FAULTS) == []


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name, exact=True).first.click()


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
    sees(page, "Rating 1515.8 Plays 2 Wins 2")

    follow(page, "Record")
    press(page, "Chess", "Bo")
    page.get_by_label("Type a name").fill("Di")
    page.keyboard.press("Enter")
    sees(page, "new")
    page.get_by_role("button", name="Save the play").dblclick()
    sees(page, "1492 → 1500.18 K 16 x (result 1 - expected 0.488)")

    follow(page, "Correct")
    page.get_by_role("group", name="Di", exact=True).get_by_label("Move up").click()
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


def test_teams_winners_and_playing_again(page, server):
    first_run(page, server)
    follow(page, "Record a play")
    for name in ("Ana", "Bo", "Cy"):
        page.get_by_label("Type a name").fill(name)
        press(page, "Add")
    press(page, "Guest")
    page.get_by_label("Teams, seats, handicaps").check()
    for name, team in {"Ana": "A", "Bo": "B", "Cy": "A", "Guest": "B"}.items():
        page.get_by_role("group", name=name, exact=True).get_by_label("Team").select_option(team)
    sees(page, "Handicap")
    press(page, "Save the play")
    sees(page, "1 Ana Cy 2 Bo Guest")

    follow(page, "Play again")
    page.get_by_role("group", name="Bo", exact=True).get_by_label("Won").check()
    press(page, "Save the play")
    sees(page, "1 Bo Guest Guest – Ana Cy")

    follow(page, "Record")
    page.get_by_label("Winner", exact=True).check()
    press(page, "Ana", "Bo")
    page.get_by_role("group", name="Bo", exact=True).get_by_label("Won").check()
    press(page, "Save the play")
    sees(page, "1 Bo – Ana")
