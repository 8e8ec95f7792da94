"""Which player each account is."""

from palmares.plays.mentions import plain_words
from palmares.web.core.names import Names
from palmares.web.core.snapshot import Snapshot
from palmares.web.models import Member


def own_player(member: Member | None, players: Names) -> int | None:
    """The member's player, once merges are followed."""
    return players.main.get(member.player_id) if member and member.player_id else None


def holders(players: Names) -> dict[int, Member]:
    """The account of each player who has one."""
    linked = Member.objects.exclude(player=None)
    return {number: member for member in linked if (number := own_player(member, players))}


def free_players(club: Snapshot) -> list[tuple[int, str]]:
    taken = holders(club.players)
    return [row for row in club.roster if row[0] not in taken]


def matches_by_name(members: list[Member], club: Snapshot) -> dict[int, list[tuple[int, str]]]:
    """By member, the free players with a spelling like the account's. They are only offered."""
    free = dict(free_players(club))
    spelt: dict[str, dict[int, str]] = {}
    for number, spelling in club.players.spellings.items():
        if (main := club.players.main[number]) in free:
            spelt.setdefault(plain_words(spelling), {})[main] = free[main]

    def matches(name: str) -> list[tuple[int, str]]:
        """By the whole name, or else by its first word."""
        found = spelt.get(name) or spelt.get(name.partition(" ")[0], {})
        return list(found.items())

    return {member.id: matches(plain_words(member.username)) for member in members}
