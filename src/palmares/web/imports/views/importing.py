"""Import a file: upload it, check how it is read, say who is who."""

from collections import defaultdict
from contextlib import suppress
from typing import Any, NamedTuple
from uuid import UUID

import numpy as np
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from palmares.errors import InputError
from palmares.formats.lookalikes import lookalikes
from palmares.formats.preview import preview
from palmares.formats.read import read
from palmares.formats.sources import Upload
from palmares.formats.text import reading_for
from palmares.plays.log import Log
from palmares.plays.names import tidy
from palmares.web.boards.queries.late_plays import late_notice
from palmares.web.boards.queries.season_table import warm_up
from palmares.web.core.access import Request
from palmares.web.core.pages import posted
from palmares.web.core.snapshot import Snapshot, snapshot
from palmares.web.core.uploads import UploadForm
from palmares.web.core.wording import for_the_site, role_labels
from palmares.web.imports.queries.erased import erased_context
from palmares.web.imports.services import imports
from palmares.web.imports.services.erased import erased_in_file, knowing
from palmares.web.imports.services.matching import already_present
from palmares.web.imports.services.reimport import revisions
from palmares.web.imports.views.import_form import ImportOptionsForm, column_roles
from palmares.web.models import PendingImport
from palmares.web.names.services.titles import with_club_titles
from palmares.web.plays.queries.summaries import summary_at
from palmares.web.plays.services.dates import with_possible_dates

_SAME_AS = "same-as:"
_MOST_NAMES = 300
_MOST_PROBLEMS = 20
_SAMPLE = 5


class NewName(NamedTuple):
    name: str
    alike: list[str]
    same_as: str


def upload(request: Request) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        return redirect("preview", imports.hold(form.cleaned_data["file"]).id)
    return render(request, "organise/import.html", {"form": form})


def check(request: Request, number: UUID) -> HttpResponse:
    pending = PendingImport.objects.get(id=number)
    file, form = Upload(pending.name, bytes(pending.data)), ImportOptionsForm(posted(request))
    same_as = {
        key.removeprefix(_SAME_AS): tidy(name)
        for key, name in form.data.items()
        if key.startswith(_SAME_AS) and tidy(name)
    }
    context: dict[str, Any] = {"file": file.name, "form": form}
    options, all_new = form.options(), bool(form["all_new"].value())
    try:
        with reading_for(f"{request.headers.get('Accept-Language', '')} {request.club.language}"):
            context |= _columns_context(file, form, options)
            log = read(file, columns=context.get("chosen"), **options)
        log = with_possible_dates(with_club_titles(log), skip_invalid=options["skip_invalid"])
        imports.require_importable(log)
        someone_else = request.POST.getlist("someone_else")
        erased, aliases = erased_in_file(log, same_as, someone_else)
        club = knowing(erased, snapshot(request.club))
        context |= _outcome_context(log, club, aliases, all_new)
        context |= erased_context(erased, someone_else)
        if request.POST.get("do") == "import" and not form.errors:
            imported = imports.import_log(
                request.actor, log, file.name, same_as, all_new=all_new, someone_else=someone_else
            )
            messages.success(request, str(imported))
            if notice := late_notice(club, snapshot()):
                messages.warning(request, notice)
            pending.delete()
            warm_up()
            return redirect("home")
    except InputError as error:
        context |= _error_context(error)
    return render(request, "organise/preview.html", context)


def _error_context(error: InputError) -> dict[str, Any]:
    problems = error.problems or [error]
    return {
        "problems": [for_the_site(problem) for problem in problems[:_MOST_PROBLEMS]],
        "more": len(problems[_MOST_PROBLEMS:]),
        "advice": [for_the_site(line) for line in error.advice],
    }


def _columns_context(
    file: Upload, form: ImportOptionsForm, options: dict[str, Any]
) -> dict[str, Any]:
    """The page's table of columns. Empty for an export, which has no columns to choose."""
    shown = preview(file, rows=_SAMPLE, **options)
    if shown is None:
        return {}
    form.offer_sheets(shown.sheets)
    roles = column_roles(shown)
    if chosen := form.chosen_columns(shown):
        roles = {column: form.data.get(f"column-{column}", role) for column, role in roles.items()}
        # A sheet that was found to have no header must keep its first play.
        options["header"] &= any(shown.headers)
        # `read` reports the same error later, and the page must still show the columns.
        with suppress(InputError):
            shown = preview(file, rows=_SAMPLE, columns=chosen, **options) or shown
    return {
        "chosen": chosen,
        "sheet": shown,
        "columns": [(column, shown.headers[column - 1], role) for column, role in roles.items()],
        "rows": [row[: len(roles)] for row in shown.rows],
        "roles": list(role_labels().items()),
    }


def _outcome_context(
    log: Log, club: Snapshot, same_as: dict[str, str], all_new: bool
) -> dict[str, Any]:
    fresh = ~already_present(log, club, same_as, all_new)
    new, later = log.select(fresh), revisions(log, club, same_as)
    names = _new_names(log.select(fresh | later.edited), club, same_as)
    return {
        "readable": True,
        "added": len(new),
        "present": len(log) - len(new),
        "rejected": log.rejected[:_MOST_PROBLEMS],
        "rejected_count": len(log.rejected),
        "later": later,
        "notices": [for_the_site(notice) for notice in log.notices],
        "sample": [summary_at(new, at)._replace(id=0) for at in range(min(_SAMPLE, len(new)))],
        "doubtful": [name for name in names if name.alike or name.same_as][:_MOST_NAMES],
        "plain": [name for name in names if not (name.alike or name.same_as)][:_MOST_NAMES],
        "name_count": len(names),
        "all_players": club.people,
    }


def _new_names(log: Log, club: Snapshot, same_as: dict[str, str]) -> list[NewName]:
    members = (log.players[p] for p in np.unique(log.player).tolist() if not log.guests[p])
    # A name that has been matched stays on the page, even if its plays now prove to be present.
    unknown = (name for name in {*members, *same_as} if club.players.find(name) is None)
    new = sorted(unknown, key=str.casefold)
    alike = defaultdict(list)
    for one, other in lookalikes([*(name for _number, name in club.people), *new]):
        alike[one].append(other)
        alike[other].append(one)
    return [NewName(name, alike[name], same_as.get(name, "")) for name in new]
