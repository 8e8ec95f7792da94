"""The organiser's front page, the club's settings and its exports."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django import forms
from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from palmares.language import LANGUAGES
from palmares.web.boards.queries.tables import boards
from palmares.web.boards.services.boards import configure
from palmares.web.club.services import exports
from palmares.web.core.access import Request
from palmares.web.core.pages import download, errors_on, form_page, posted
from palmares.web.core.words import _, lazy_
from palmares.web.hosting.backups import temporary_backup
from palmares.web.hosting.daily_backups import last_backup
from palmares.web.hosting.maintenance import DAILY_BACKUP
from palmares.web.imports.services.pending import offers
from palmares.web.integrations.queries.destinations import destinations
from palmares.web.plays.services.reviews import confirm_overdue

_SQLITE = "application/vnd.sqlite3"
_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_EXPORTS: dict[str, tuple[Callable[[], bytes], str]] = {
    "plays.csv": (lambda: exports.csv_bytes(exports.plays_table()), "text/csv; charset=utf-8"),
    "games.csv": (lambda: exports.csv_bytes(exports.games_table()), "text/csv; charset=utf-8"),
    "club.xlsx": (exports.workbook_bytes, _WORKBOOK),
    "club.zip": (exports.archive_bytes, "application/zip"),
}


@cache
def _time_zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones())]


class ClubFields(forms.Form):
    name = forms.CharField(label=lazy_("The club's name"))
    language = forms.ChoiceField(label=lazy_("Language"), choices=list(LANGUAGES.items()))
    time_zone = forms.ChoiceField(label=lazy_("Time zone"), choices=_time_zones, initial="UTC")


class SettingsForm(ClubFields):
    public = forms.BooleanField(
        label=lazy_("Publish the club"),
        help_text=lazy_("Anyone can then read names, plays and tables. Visitors never write."),
        required=False,
    )
    confirmation = forms.BooleanField(
        label=lazy_("An opponent must confirm each play"),
        help_text=lazy_("Imports count at once, and so does what an organiser records of others."),
        required=False,
    )
    confirmation_days = forms.IntegerField(
        label=lazy_("Days until a play is confirmed automatically"), min_value=1, max_value=365
    )


def organise(request: Request) -> HttpResponse:
    context = {"boards": boards(), "backup": last_backup(), "backup_failed": DAILY_BACKUP.failed}
    failing = any(each.problem for each in destinations())
    return render(
        request, "organise/index.html", context | {"offers": offers(), "failing": failing}
    )


def download_backup(request: Request) -> FileResponse:
    """It is made now, because the last daily backup lacks whatever was done since."""
    name = f"palmares-{timezone.localtime():%Y%m%d-%H%M}.sqlite3"
    return FileResponse(temporary_backup(), as_attachment=True, filename=name, content_type=_SQLITE)


def settings(request: Request) -> HttpResponse:
    form = SettingsForm(posted(request), initial=request.club.facts())
    if form.is_valid():
        with errors_on(form):
            configure(request.actor, **form.cleaned_data)
            confirm_overdue()
            messages.success(request, _("Saved."))
            return redirect("organise")
    return form_page(request, form, _("Settings"), _("Save"))


def export(request: Request, name: str) -> HttpResponse:
    if name not in _EXPORTS:
        raise Http404
    content, kind = _EXPORTS[name]
    return download(name, content(), kind)
