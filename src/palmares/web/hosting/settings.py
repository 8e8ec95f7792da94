"""Django's settings, from the data folder and the address that members use."""

from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.http.request import split_domain_port

from palmares.errors import InputError
from palmares.language import LANGUAGES
from palmares.web.hosting.folder import DATABASE
from palmares.web.hosting.logs import LOGGING

STATIC = Path(__file__).parents[1] / "static"
LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
MAX_UPLOAD_BYTES = 20 * 2**20
MAX_FORM_BYTES = 2**20


def sqlite_database(path: Path) -> dict[str, Any]:
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}


def database(folder: Path, url: str | None) -> dict[str, Any]:
    if not url:
        # A commit reaches the disk before it is acknowledged, and erased names leave the file.
        # On macOS, only fullfsync waits for the disk itself.
        pragmas = (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
            "PRAGMA secure_delete=ON"
        )
        options = {"transaction_mode": "IMMEDIATE", "timeout": 120, "init_command": pragmas}
        return sqlite_database(folder / DATABASE) | {"OPTIONS": options, "CONN_MAX_AGE": None}
    if not url.startswith(("postgres://", "postgresql://")):
        raise InputError("DATABASE_URL must start with postgres://. Unset it to use SQLite.")
    try:
        return dict(dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True))
    except ValueError:
        message = "DATABASE_URL cannot be read. Write it like postgres://user:password@host/name."
        raise InputError(message) from None


def django_settings(
    folder: Path, secret: str, database_url: str | None, url: str, any_host: bool
) -> dict[str, Any]:
    """`url` is the public address, if there is one. On loopback, other host names are refused."""
    address = urlsplit(url)
    secure = address.scheme == "https"
    hosts = [split_domain_port(address.netloc)[0]] if url else ["*"] if any_host else []
    return {
        "DATA_FOLDER": folder,
        "PUBLIC_URL": url,
        "SECRET_KEY": secret,
        "DATABASES": {"default": database(folder, database_url)},
        "ALLOWED_HOSTS": [*LOOPBACK, *hosts],
        "ROOT_URLCONF": "palmares.web.urls",
        "INSTALLED_APPS": [
            "django.contrib.auth",
            "django.contrib.contenttypes",
            "django.contrib.sessions",
            "django.contrib.messages",
            "axes",
            "palmares.web",
        ],
        "MIDDLEWARE": [
            "django.middleware.security.SecurityMiddleware",
            "palmares.web.middleware.outer_middleware",
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "palmares.web.middleware.ClubMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "axes.middleware.AxesMiddleware",
        ],
        "TEMPLATES": [
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {
                    "builtins": ["palmares.web.templatetags.club"],
                    "context_processors": [
                        "django.template.context_processors.request",
                        "django.contrib.messages.context_processors.messages",
                    ],
                },
            }
        ],
        "LANGUAGE_CODE": "en",
        "LANGUAGES": list(LANGUAGES.items()),
        "TIME_ZONE": "UTC",
        "AUTH_USER_MODEL": "club.Member",
        "AUTHENTICATION_BACKENDS": [
            "axes.backends.AxesStandaloneBackend",
            "django.contrib.auth.backends.ModelBackend",
        ],
        "AUTH_PASSWORD_VALIDATORS": [
            {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
            for name in ("MinimumLength", "CommonPassword", "NumericPassword")
        ],
        "LOGIN_URL": "login",
        # A whole club shares one Wi-Fi address, so one member's slips must not lock out the rest.
        "AXES_LOCKOUT_PARAMETERS": [["username", "ip_address"]],
        "AXES_USERNAME_CALLABLE": "palmares.web.hosting.lockouts.attempted_name",
        "AXES_HANDLER": "palmares.web.hosting.lockouts.Handler",
        "AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT": False,
        "AXES_FAILURE_LIMIT": 5,
        "AXES_COOLOFF_TIME": timedelta(minutes=15),
        "AXES_RESET_ON_SUCCESS": True,
        "AXES_DISABLE_ACCESS_LOG": True,
        "AXES_LOCKOUT_CALLABLE": "palmares.web.core.errors.locked_out",
        "CSRF_FAILURE_VIEW": "palmares.web.core.errors.stale_form",
        "CSRF_TRUSTED_ORIGINS": [url] if url else [],
        "CSRF_COOKIE_HTTPONLY": True,
        "CSRF_COOKIE_SECURE": secure,
        "SESSION_ENGINE": "palmares.web.hosting.sessions",
        "SESSION_COOKIE_SECURE": secure,
        "SESSION_COOKIE_NAME": "palmares",
        "SESSION_COOKIE_AGE": 180 * 86_400,
        "SECURE_HSTS_SECONDS": 180 * 86_400 if secure else 0,
        "MESSAGE_STORAGE": "django.contrib.messages.storage.cookie.CookieStorage",
        "DATA_UPLOAD_MAX_MEMORY_SIZE": MAX_FORM_BYTES,
        "DATA_UPLOAD_MAX_NUMBER_FIELDS": 5000,
        "DATA_UPLOAD_MAX_NUMBER_FILES": 1,
        "LOGGING": LOGGING,
    }
