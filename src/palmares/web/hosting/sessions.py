"""Django's database sessions, stored under a digest: a copy of the database signs nobody in."""

from hashlib import sha256
from typing import Any

from django.contrib.sessions.backends import db
from django.utils import timezone

_COLUMN_LENGTH = 40


def _digest(key: str | None) -> str:
    return sha256((key or "").encode(errors="replace")).hexdigest()[:_COLUMN_LENGTH]


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        live = self.model.objects.filter(expire_date__gt=timezone.now())
        if row := live.filter(session_key=_digest(self.session_key)).first():
            return self.decode(row.session_data)
        # A key that the browser made up must not become a session.
        self._session_key = None
        return {}

    def exists(self, session_key: str | None) -> bool:
        return super().exists(_digest(session_key))

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        row = super().create_model_instance(data)
        row.session_key = _digest(row.session_key)
        return row

    def delete(self, session_key: str | None = None) -> None:
        if key := session_key or self.session_key:
            super().delete(_digest(key))
