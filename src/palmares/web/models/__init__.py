"""The database holds facts, never ratings. A closed season is the one exception."""

from palmares.web.models.accounts import Link, Member, Role, Token
from palmares.web.models.boards import Board, StartRating
from palmares.web.models.chat import ChatService, ChatUndo, ChatUser
from palmares.web.models.club import Club, Tracked
from palmares.web.models.displays import Display
from palmares.web.models.events import Entrant, Event, Pairing
from palmares.web.models.facts import Facts
from palmares.web.models.history import Action, Change, Kind
from palmares.web.models.imports import PendingImport, Reading
from palmares.web.models.names import ErasedName, Named, Player, Scoring, Title
from palmares.web.models.outbox import Delivery, Destination, Failure, Leaders, Message, Topic
from palmares.web.models.plays import Entry, Play
from palmares.web.models.seasons import ClosedSeason

__all__ = [
    "Action",
    "Board",
    "Change",
    "ChatService",
    "ChatUndo",
    "ChatUser",
    "ClosedSeason",
    "Club",
    "Delivery",
    "Destination",
    "Display",
    "Entrant",
    "Entry",
    "ErasedName",
    "Event",
    "Facts",
    "Failure",
    "Kind",
    "Leaders",
    "Link",
    "Member",
    "Message",
    "Named",
    "Pairing",
    "PendingImport",
    "Play",
    "Player",
    "Reading",
    "Role",
    "Scoring",
    "StartRating",
    "Title",
    "Token",
    "Topic",
    "Tracked",
]
