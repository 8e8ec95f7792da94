"""The list of plays."""

import re

from web.clubs import text_of

from palmares.web.models import Player, Title

SHEET = """play,date,game,player,team,place,score,unrated
1,2025-01-01,Chess,Ana,,,3,
1,2025-01-01,Chess,Bo,,,1,
2,2025-02-01,Go,Ana,A,,10,
2,2025-02-01,Go,Bo,A,,7,
2,2025-02-01,Go,Cy,B,,8,
2,2025-02-01,Go,Di,B,,6,
3,2025-03-01,Go,Bo,,1,,
3,2025-03-01,Go,Ana,,2,,
4,2025-04-01,Pandemic,Cy,All,,,co-operative
4,2025-04-01,Pandemic,Di,All,,,co-operative
"""


def test_the_list_shows_scores_and_can_be_filtered(club):
    club.import_file(SHEET)
    page = club.page("/plays/")
    for result in ("Ana (3) 2 Bo (1)", "Ana + Bo (17) 2 Cy + Di (14)", "Cy + Di Everyone lost"):
        assert result in page

    def months(**query):
        shown = text_of(club.organiser.get("/plays/", query))
        return " ".join(re.findall(r"1 (\w+) 2025", shown[shown.index("All plays") :]))

    ana, bo = (Player.objects.get(name=name).id for name in ("Ana", "Bo"))
    go = Title.objects.get(name="Go").id
    assert months(player=ana) == "Mar Feb Jan"
    assert months(player=ana, rival=bo) == "Mar Jan"
    assert months(player=ana, rival=bo, title=go) == "Mar"
    assert months(since="2025-02-01", until="2025-03-01") == "Mar Feb"
    assert months(since="soon") == months(player=999) == months(on_hold="on") == ""
    club.send(club.title("Go") + "name/", into="Chess")
    assert months(title=go) == "Mar Feb Jan"
