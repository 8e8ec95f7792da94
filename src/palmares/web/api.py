"""The JSON API. It goes by bearer tokens alone, so a browser's session can never be used on it."""

from importlib.metadata import version
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI

from palmares.errors import InputError
from palmares.web.accounts.views.tokens import MemberToken
from palmares.web.boards.views import api as boards_api
from palmares.web.core.actors import Forbidden
from palmares.web.core.changes import Conflict
from palmares.web.core.jobs import NotReady
from palmares.web.core.wording import for_the_site
from palmares.web.events.views import api as events_api
from palmares.web.plays.views import api as plays_api
from palmares.web.plays.views import schemas as schemas

api = NinjaAPI(
    title="Palmares",
    version=version("palmares"),
    auth=MemberToken(),
    urls_namespace="api",
    docs_url=None,
)


def _answer_with(status: int, error_type: type[Exception], words: str = "") -> None:
    def answer(request: HttpRequest, error: Any) -> HttpResponse:
        response = api.create_response(
            request, {"detail": words or for_the_site(error)}, status=status
        )
        if status == 503:
            response["Retry-After"] = "5"
        return response

    api.add_exception_handler(error_type, answer)


_answer_with(422, InputError)
_answer_with(403, Forbidden)
_answer_with(409, Conflict)
_answer_with(404, ObjectDoesNotExist, "Not found")
_answer_with(413, RequestDataTooBig, "The request is too large")
_answer_with(503, NotReady, "Still being worked out: ask again")


api.add_router("", plays_api.router)
api.add_router("", boards_api.router)
api.add_router("", events_api.router)
