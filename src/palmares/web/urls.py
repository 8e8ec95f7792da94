"""Every address, with who may open it and how."""

from functools import partial

from django.urls import path

from palmares.web.accounts.views import accounts, members, own_player, own_tokens, secrets
from palmares.web.api import api
from palmares.web.boards.views import (
    boards,
    calculator,
    editing,
    lab,
    seasons,
    standings,
    start_ratings,
    tonight,
)
from palmares.web.club.views import club
from palmares.web.core import errors
from palmares.web.core.access import Level, route
from palmares.web.events.views import creating, managing, round_results
from palmares.web.events.views import pages as events
from palmares.web.events.views import recording as event_recording
from palmares.web.history.views import history
from palmares.web.honours.views import roll
from palmares.web.imports.views import importing, offering
from palmares.web.integrations.views import chat_links, destinations, discord, displays, slack, wall
from palmares.web.models import Player, Title
from palmares.web.names.views import grades, grading, naming, players, scoring, titles
from palmares.web.plays.views import listing, offline, plays, recording, reviews

anyone, reader, member, organiser = (
    partial(route, level) for level in (Level.ANYONE, Level.READER, Level.MEMBER, Level.ORGANISER)
)
GET, POST, FORM = ("GET",), ("POST",), ("GET", "POST")
DESTINATION = "organise/announcements/<int:number>/"
BOARD = "boards/<str:slug>/"
EVENT = "events/<int:number>/"

urlpatterns = [
    anyone(FORM, "login/", accounts.sign_in, "login"),
    anyone(FORM, "link/<str:secret>/", accounts.open_link, "link"),
    anyone(GET, "language/<str:code>/", accounts.choose_language, "language"),
    anyone(GET, "calculator/", calculator.calculator, "calculator"),
    anyone(GET, "more/", accounts.more, "more"),
    anyone(GET, "manifest.webmanifest", offline.manifest, "manifest"),
    anyone(GET, "service-worker.js", offline.service_worker, "service-worker"),
    anyone(GET, "wall/<str:secret>/", wall.wall, "wall"),
    # These two check the service's signature.
    anyone(POST, "chat/slack/", slack.command, "slack"),
    anyone(POST, "chat/discord/", discord.command, "discord"),
    reader(GET, "", standings.leaderboard, "home"),
    reader(GET, BOARD, standings.leaderboard, "board"),
    reader(GET, "plays/", listing.log, "plays"),
    reader(GET, "plays/<int:number>/", plays.play, "play"),
    reader(GET, "players/", players.players, "players"),
    reader(GET, "players/<int:number>/", players.player, "player"),
    reader(GET, "titles/", titles.titles, "titles"),
    reader(GET, "titles/<int:number>/", titles.title, "title"),
    reader(GET, "honours/", roll.roll_of_honour, "honours"),
    reader(GET, "tonight/", tonight.tonight, "tonight"),
    member(POST, "logout/", accounts.sign_out, "logout"),
    member(FORM, "password/", accounts.change_password, "password"),
    member(FORM, "me/", own_player.me, "me"),
    member(FORM, "me/tokens/", own_tokens.own_tokens, "own-tokens"),
    member(GET, "secret/", secrets.show, "secret"),
    member(FORM, "chat/", chat_links.listing, "chat"),
    member(FORM, "chat/link/<str:secret>/", chat_links.open_link, "link-chat"),
    member(GET, "me/plays/", reviews.my_plays, "my-plays"),
    member(POST, "plays/<int:number>/review/", reviews.review, "review"),
    member(GET, BOARD + "report/", standings.download_report, "report"),
    member(FORM, "record/", recording.record, "record"),
    member(GET, "record/token/", offline.token, "csrf-token"),
    member(FORM, "offer/", offering.offer, "offer"),
    # These three also ask whose play it is.
    member(FORM, "plays/<int:number>/correct/", recording.correct, "correct"),
    member(POST, "plays/<int:number>/void/", plays.void, "void"),
    member(POST, "plays/<int:number>/restore/", plays.restore, "restore"),
    organiser(
        FORM, "players/<int:number>/name/", partial(naming.edit, model=Player), "player-name"
    ),
    organiser(FORM, "organise/player/", naming.add_player, "add-player"),
    organiser(FORM, "players/<int:number>/erase/", naming.erase, "erase"),
    organiser(FORM, "titles/<int:number>/name/", partial(naming.edit, model=Title), "title-name"),
    organiser(FORM, "titles/<int:number>/grades/", grades.grade_title, "grade"),
    organiser(FORM, "titles/<int:number>/scoring/", scoring.edit_scoring, "scoring"),
    organiser(FORM, BOARD + "edit/", editing.edit, "edit-board"),
    organiser(FORM, BOARD + "start/", start_ratings.start_ratings, "start"),
    organiser(POST, BOARD + "remove/", boards.remove, "remove-board"),
    organiser(POST, BOARD + "first/", boards.put_first, "first-board"),
    organiser(GET, BOARD + "seasons/", seasons.listing, "seasons"),
    organiser(FORM, BOARD + "<str:season>/close/", seasons.close, "close-season"),
    organiser(FORM, BOARD + "<str:season>/reopen/", seasons.reopen, "reopen-season"),
    organiser(FORM, BOARD + "lab/", lab.lab, "lab"),
    organiser(GET, "organise/", club.organise, "organise"),
    organiser(FORM, "organise/settings/", club.settings, "settings"),
    organiser(FORM, "organise/board/", editing.edit, "add-board"),
    organiser(FORM, "organise/grades/", grades.import_grades, "import-grades"),
    organiser(FORM, "organise/grading/", grading.grade_titles, "grading"),
    organiser(FORM, "organise/import/", importing.upload, "import"),
    organiser(FORM, "organise/import/<uuid:number>/", importing.check, "preview"),
    organiser(GET, "organise/export/<str:name>", club.export, "export"),
    organiser(GET, "organise/backup/", club.download_backup, "backup"),
    organiser(GET, "organise/history/", history.history, "history"),
    organiser(FORM, "organise/history/<int:number>/undo/", history.undo, "undo"),
    organiser(GET, "organise/members/", members.members, "members"),
    organiser(FORM, "organise/members/<int:number>/", members.account, "account"),
    organiser(FORM, "organise/announcements/", destinations.listing, "destinations"),
    organiser(POST, DESTINATION + "test/", destinations.send_test, "test-destination"),
    organiser(POST, DESTINATION + "remove/", destinations.remove, "remove-destination"),
    organiser(FORM, "organise/wall/", displays.listing, "displays"),
    organiser(FORM, "organise/wall/<int:number>/", displays.change, "display"),
    organiser(POST, "organise/wall/<int:number>/revoke/", displays.revoke, "revoke-display"),
    organiser(POST, "organise/invitations/", members.invite, "invite"),
    organiser(POST, "organise/invitations/<int:number>/", members.revoke_invitation, "uninvite"),
    organiser(POST, "organise/tokens/", members.issue_token, "issue-token"),
    organiser(POST, "organise/tokens/<int:number>/", members.revoke_token, "revoke-token"),
    reader(GET, "events/", events.event_list, "events"),
    reader(GET, EVENT, events.event, "event"),
    reader(GET, EVENT + "crosstable/", events.crosstable, "event-crosstable"),
    reader(GET, EVENT + "bracket/", events.bracket, "event-bracket"),
    reader(GET, EVENT + "entrant/", events.entrant, "entrant"),
    member(GET, EVENT + "trf/", events.trf, "event-trf"),
    member(POST, EVENT + "entry/", event_recording.own_entry, "own-entry"),
    member(FORM, "pairings/<int:number>/", event_recording.record, "pairing"),
    organiser(FORM, "organise/event/", creating.new_event, "new-event"),
    organiser(POST, EVENT + "pair/", managing.pair, "pair"),
    organiser(FORM, EVENT + "by-hand/", managing.by_hand, "pair-by-hand"),
    organiser(FORM, EVENT + "results/", round_results.round_results, "round-results"),
    organiser(FORM, EVENT + "manage/", managing.manage, "manage-event"),
    organiser(FORM, EVENT + "settings/", managing.settings, "event-settings"),
    path("api/", api.urls),
]
handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.broken
