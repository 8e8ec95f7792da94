"""The invented club that was frozen with 0.1.0, and what that release answered about it."""

import json
import shutil
from pathlib import Path

RELEASED = Path(__file__).parent / "released" / "0.1.0"
ANSWERS = json.loads((RELEASED / "answers.json").read_text("utf-8"))
TOKEN = "palmares_invented-organiser"


def lay_out(server):
    """Give a server that has not started the folder and the database of the frozen club."""
    shutil.copytree(RELEASED / "folder", server.folder)
    if server.database_url:
        import psycopg

        (server.folder / "club.sqlite3").unlink()
        with psycopg.connect(server.database_url) as connection:
            connection.execute((RELEASED / "postgresql.sql").read_text("utf-8"))
