"""What lets the site stand on a phone's home screen, and record without a connection."""

from django.http import HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.urls import reverse

from palmares.language import current_language
from palmares.web.core.access import Request
from palmares.web.hosting.settings import STATIC

_GREEN, _PAPER = "#12382c", "#f5f1e6"


def manifest(request: Request) -> HttpResponse:
    name = (request.reads and request.club.name) or "Palmares"
    icons = [
        {"src": f"/static/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    content = {
        "name": name,
        "lang": current_language(),
        "start_url": reverse("home"),
        "display": "standalone",
        "theme_color": _GREEN,
        "background_color": _PAPER,
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


def service_worker(request: Request) -> HttpResponse:
    """It may only answer for addresses below its own, so it cannot be served from /static/."""
    script = (STATIC / "service-worker.js").read_bytes()
    return HttpResponse(script, content_type="text/javascript")


def token(request: Request) -> HttpResponse:
    """A page's CSRF token goes stale at the next sign-in. Other sites cannot read this answer."""
    member = request.member and request.member.id
    return JsonResponse({"member": str(member), "token": get_token(request)})
