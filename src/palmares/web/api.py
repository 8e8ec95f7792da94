"""The JSON API. It goes by bearer tokens alone, so a browser's session can never be used on it."""

from collections.abc import Callable
from functools import cache, wraps
from importlib.metadata import version
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI

from palmares.errors import InputError, did_you_mean
from palmares.web.accounts.views.tokens import MemberToken
from palmares.web.boards.views import api as boards_api
from palmares.web.core.actors import Forbidden
from palmares.web.core.changes import Conflict
from palmares.web.core.jobs import NotReady
from palmares.web.core.wording import for_the_site
from palmares.web.core.words import _
from palmares.web.events.views import api as events_api
from palmares.web.names.views import api as names_api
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


@cache
def _query_keys() -> dict[str, set[str]]:
    """The keys that each operation takes, by its id in the schema."""
    paths = api.get_openapi_schema()["paths"].values()
    return {
        each["operationId"]: {key["name"] for key in each["parameters"] if key["in"] == "query"}
        for methods in paths
        for each in methods.values()
    }


def _checking_query_keys(view: Callable[..., Any]) -> Callable[..., Any]:
    """Ignoring a misspelt or a repeated key would answer another question than the one asked."""
    operation = f"{view.__module__}.{view.__name__}".replace(".", "_")

    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> Any:
        for key, values in request.GET.lists():
            if key not in (known := _query_keys()[operation]):
                message = _("This route has no query key “{key}”.", key=key)
                raise InputError(message + did_you_mean(key, known))
            if len(values) > 1:
                raise InputError(_("Give the query key “{key}” only once.", key=key))
        return view(request, **arguments)

    return checked


api.add_decorator(_checking_query_keys)
api.add_router("", plays_api.router)
api.add_router("", names_api.router)
api.add_router("", boards_api.router)
api.add_router("", events_api.router)
