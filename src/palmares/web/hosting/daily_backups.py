"""The backups that the server takes by itself: one a day, fewer of them as they grow old."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from palmares.web.hosting import folder
from palmares.web.hosting.backups import TIME_IN_NAME, back_up

_OCCASION = "daily"
# How many periods of each kind keep their last backup. Periods without a backup do not count.
_KEPT: tuple[tuple[int, Callable[[datetime], Hashable]], ...] = (
    (7, lambda at: at.date()),
    (4, lambda at: at.isocalendar()[:2]),
    (6, lambda at: (at.year, at.month)),
)


class DailyBackup(NamedTuple):
    at: datetime
    path: Path


def daily_backups() -> list[DailyBackup]:
    """Newest first. Only the exact names that the server gives count, and none from the future."""
    found = []
    for path in (settings.DATA_FOLDER / folder.BACKUPS).glob("*.sqlite3"):
        with suppress(ValueError):
            at = datetime.strptime(path.stem, f"{TIME_IN_NAME}-{_OCCASION}").replace(tzinfo=UTC)
            if at <= timezone.now():
                found.append(DailyBackup(at, path))
    return sorted(found, reverse=True)


def last_backup() -> DailyBackup | None:
    return next(iter(daily_backups()), None)


def is_due() -> bool:
    last = last_backup()
    return last is None or last.at.date() < timezone.now().date()


def back_up_if_due() -> None:
    if not is_due():
        return
    with folder.folder_lock(settings.DATA_FOLDER):
        # Another process may have taken it while this one waited.
        if is_due():
            back_up(occasion=_OCCASION)
            _delete_old_backups()


def _delete_old_backups() -> None:
    backups = daily_backups()
    kept: set[DailyBackup] = set()
    for count, period_of in _KEPT:
        last_of_each = {period_of(backup.at): backup for backup in reversed(backups)}
        kept.update(sorted(last_of_each.values())[-count:])
    for backup in set(backups) - kept:
        backup.path.unlink()
