"""What several pages do alike."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms
from django.conf import settings
from django.core.paginator import Page, Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header

from palmares.errors import InputError
from palmares.web.core.access import Request
from palmares.web.core.actors import Forbidden
from palmares.web.core.wording import for_the_site

ROWS_PER_PAGE = 100


def posted(request: Request) -> Any:
    """A form's data: None until it has been sent."""
    return request.POST if request.method == "POST" else None


@contextmanager
def errors_on(form: forms.BaseForm) -> Iterator[None]:
    """Show a refusal on the form, which keeps what was typed."""
    try:
        yield
    except Forbidden:
        raise
    except InputError as error:
        form.add_error(None, for_the_site(error))


def form_page(
    request: Request, form: forms.Form, heading: str, action: str, text: str = ""
) -> HttpResponse:
    context = {"form": form, "heading": heading, "action": action, "text": text}
    return render(request, "form.html", context)


def as_typed(values: Mapping[str, Any]) -> dict[str, Any]:
    """With 16 for 16.0."""
    return {
        key: int(value) if isinstance(value, float) and value.is_integer() else value
        for key, value in values.items()
    }


def page_of(request: Request, items: Any, size: int, key: str = "page") -> Page[Any]:
    return Paginator(items, size).get_page(request.GET.get(key))


def redirect_keeping_query(request: Request, name: str, number: int) -> HttpResponse:
    return redirect(reverse(name, args=[number], query=request.GET))


def full_address(request: Request, path: str) -> str:
    """For a link that is opened from outside the site."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def whole_number(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 18 else None


def download(name: str, content: bytes | str, kind: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=kind, headers=headers)
