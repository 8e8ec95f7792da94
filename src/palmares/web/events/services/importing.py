"""The events that come with an import, and go with it."""

from palmares.plays.names import name_key
from palmares.web.models import Change, Event, Kind, Play


def drop_imported_events(undone: Change) -> None:
    """Inside `changing`, once an import's plays are hidden. Its events would keep its players."""
    played = set(map(name_key, Play.objects.values_list("event", flat=True).distinct()))  # type: ignore[misc]
    lines = Change.objects.filter(kind=Kind.EVENT)
    came_whole = set(lines.filter(part_of=undone).values_list("subject", flat=True))
    gone = [
        row.id
        for row in Event.objects.all()
        if row.key not in played and (row.imported or row.id in came_whole)
    ]
    lines.filter(subject__in=gone).delete()
    Event.objects.filter(id__in=gone).delete()
