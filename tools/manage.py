"""Django's own commands, on an empty throwaway club: `python run.py manage makemigrations`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import execute_from_command_line

from palmares.web.hosting.settings import django_settings

if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        settings.configure(**django_settings(Path(folder), "throwaway", None, "", False))
        execute_from_command_line(["python run.py manage", *sys.argv[1:]])
