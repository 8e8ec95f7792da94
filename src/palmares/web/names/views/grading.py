"""Grade all the club's titles on one page."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from palmares.plays.titles import duration_grade
from palmares.standings.filters import needs_grades
from palmares.web.boards.queries.tables import Scope, boards
from palmares.web.boards.services.boards import count_ungraded_as_average
from palmares.web.core.access import Request
from palmares.web.core.changes import Conflict
from palmares.web.core.pages import ROWS_PER_PAGE, page_of, whole_number
from palmares.web.core.snapshot import snapshot
from palmares.web.core.words import _
from palmares.web.models import Facts, Title
from palmares.web.names.queries.grading import titles_to_grade
from palmares.web.names.services.titles import regrade
from palmares.web.names.views.grades import SCALES, grade_choices, tell_outcome


class TitleGrades(forms.Form):
    """One title's grades, and hidden beside them those that it had when the page was drawn."""

    def __init__(self, data: Any, number: int, initial: Facts | None = None) -> None:
        super().__init__(data, prefix=str(number), initial=initial)
        for scale, label in SCALES.items():
            for name, widget in ((scale, forms.Select), (f"was_{scale}", forms.HiddenInput)):
                self.fields[name] = forms.TypedChoiceField(
                    label=label,
                    choices=grade_choices(scale),
                    coerce=int,
                    empty_value=None,
                    required=False,
                    widget=widget,
                )

    @classmethod
    def showing(cls, title: Title, typed: Facts) -> "TitleGrades":
        stored = {scale: getattr(title, scale) for scale in SCALES}
        initial = stored | {f"was_{scale}": grade for scale, grade in stored.items()}
        suggested = title.duration is None and title.minutes
        if suggested:
            initial["duration"] = duration_grade(suggested)
        form = cls(None, title.id, initial | typed)
        if suggested:
            hint = _("Suggested by an import: about {minutes} minutes.", minutes=round(suggested))
            form.fields["duration"].help_text = hint
        return form

    def seen(self) -> Facts:
        return {scale: self.cleaned_data[f"was_{scale}"] for scale in SCALES}

    def changes(self) -> Facts:
        data = self.cleaned_data
        return {scale: data[scale] for scale, was in self.seen().items() if data[scale] != was}


def grade_titles(request: Request) -> HttpResponse:
    typed: dict[int, Facts] = {}
    if request.method == "POST":
        numbers = filter(None, map(whole_number, request.POST.getlist("title")))
        sent = {number: TitleGrades(request.POST, number) for number in numbers}
        sent = {number: form for number, form in sent.items() if form.is_valid()}
        typed = {number: form.changes() for number, form in sent.items() if form.changes()}
        try:
            return _save(request, typed, {number: sent[number].seen() for number in typed})
        except Conflict as error:
            text = _("Nothing was saved. Your choices are below: check them, and save again.")
            messages.warning(request, f"{error} {text}")
    scopes = [scope for scope in map(Scope.of, boards()) if "ungraded" in scope.rules.fields]
    listed = titles_to_grade(snapshot(request.club), scopes)
    listed.sort(key=lambda row: row.title.id not in typed)
    page = page_of(request, listed, ROWS_PER_PAGE)
    context = {
        "page": page,
        "rows": [
            (row, TitleGrades.showing(row.title, typed.get(row.title.id, {}))) for row in page
        ],
        "blocked": any(needs_grades(scope.rules) for scope in scopes),
    }
    return render(request, "organise/grading.html", context, status=409 if typed else 200)


def _save(request: Request, typed: dict[int, Facts], seen: dict[int, Facts]) -> HttpResponse:
    average = request.POST.get("do") == "average"
    if typed or not average:
        tell_outcome(request, regrade(request.actor, typed, seen))
    if not average:
        return redirect("grading")
    waiting = [board for board in boards() if needs_grades(board.rules())]
    count_ungraded_as_average(request.actor)
    text = _(
        "Until it is graded, a title now counts as average: some luck, 30 minutes to an hour, "
        "standard difficulty."
    )
    messages.success(request, text)
    return redirect("board", waiting[0].slug) if waiting else redirect("home")
