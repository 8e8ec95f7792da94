"""Whether the site can answer: its database, its addresses, its templates and its languages."""

import logging
from pathlib import Path

from django.http import HttpResponse
from django.template.loader import get_template, render_to_string
from django.urls import reverse

from palmares.language import LANGUAGES, speaking
from palmares.web.models import Club

_TEMPLATES = Path(__file__).parents[1] / "templates"

log = logging.getLogger(__name__)


def health() -> HttpResponse:
    try:
        Club.objects.get()
        reverse("home")  # This imports every view.
        for path in _TEMPLATES.rglob("*.html"):
            get_template(path.relative_to(_TEMPLATES).as_posix())
        for language in LANGUAGES:
            with speaking(language):
                render_to_string("notice.html")
    except Exception:
        log.exception("The health check failed")
        return HttpResponse("failing: see the log\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
