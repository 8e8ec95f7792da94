"""Signing in, and the links that create an account or reset its password."""

from typing import Any

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from palmares.language import LANGUAGES, current_language
from palmares.web.accounts.services import accounts
from palmares.web.boards.views.rules_form import DEFAULT_CHOICE, rules_options
from palmares.web.club.services import setup
from palmares.web.club.views.club import ClubFields
from palmares.web.core import errors
from palmares.web.core.access import Request
from palmares.web.core.pages import errors_on, form_page, posted
from palmares.web.core.words import _, lazy_
from palmares.web.models import Link, Member

LANGUAGE_COOKIE = "language"


class SignInForm(AuthenticationForm):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["username"].label, self.fields["password"].label = _("Name"), _("Password")
        self.error_messages = {**self.error_messages, "invalid_login": _("Wrong name or password.")}


def _new_password() -> forms.CharField:
    return forms.CharField(
        label=lazy_("New password"),
        help_text=lazy_("At least 8 characters, and not a common one."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        strip=False,
    )


class PasswordForm(forms.Form):
    password = _new_password()


class OwnPasswordForm(forms.Form):
    current = forms.CharField(
        label=lazy_("Current password"),
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
        strip=False,
    )
    password = _new_password()


class JoinForm(forms.Form):
    username = forms.CharField(
        label=lazy_("Your name"), widget=forms.TextInput({"autocomplete": "username"})
    )
    password = _new_password()


class FirstRunForm(JoinForm, ClubFields):
    board = forms.CharField(label=lazy_("Name of the leaderboard"), initial=lazy_("Club ranking"))
    rules = forms.CharField()
    field_order = ["name", "language", "time_zone", "board", "rules"]  # noqa: RUF012


def sign_in(request: Request) -> Any:
    return LoginView.as_view(
        template_name="login.html",
        form_class=SignInForm,
        next_page="home",
        extra_context={"founded": accounts.has_organiser()},
    )(request)


def sign_out(request: Request) -> HttpResponse:
    auth.logout(request)
    return redirect("home")


def _signed_in(request: Request, member: Member, page: str = "home") -> HttpResponse:
    auth.login(request, member, "django.contrib.auth.backends.ModelBackend")
    return redirect(page)


def open_link(request: Request, secret: str) -> HttpResponse:
    link = accounts.find_link(secret)
    if link is None or (link.member and not link.member.is_active):
        text = _("This link has been used, or has expired. Ask for a new one.")
        return errors.notice(request, 404, _("Not found"), text)
    if link.member:
        return _reset_password(request, link, link.member)
    if link.purpose == Link.Purpose.FIRST_RUN and not request.club.name:
        return _first_run(request, link)
    if request.member and link.purpose == Link.Purpose.INVITATION:
        text = _(
            "You are signed in as {name}. If this invitation is for someone else, sign out first.",
            name=request.member,
        )
        return errors.notice(request, 200, _("You already have an account"), text)
    form = JoinForm(posted(request))
    if form.is_valid():
        with errors_on(form):
            data = form.cleaned_data
            member = accounts.join(link, data["username"], data["password"])
            return _signed_in(request, member, "me")
    heading = _("Join {club}", club=request.club.name)
    return form_page(request, form, heading, _("Create my account"))


def _first_run(request: Request, link: Link) -> HttpResponse:
    form = FirstRunForm(posted(request), initial={"language": current_language()})
    if form.is_valid():
        with errors_on(form):
            return _signed_in(request, setup.found_club(link, **form.cleaned_data))
    options = rules_options(request.POST.get("rules") or DEFAULT_CHOICE, purposes_in_view=True)
    return render(request, "first_run.html", {"form": form, "options": options})


def _reset_password(request: Request, link: Link, member: Member) -> HttpResponse:
    form = PasswordForm(posted(request))
    if form.is_valid():
        with errors_on(form):
            accounts.set_password(member, form.cleaned_data["password"], link)
            return _signed_in(request, member)
    return form_page(request, form, _("A new password for {name}", name=member), _("Save"))


def change_password(request: Request) -> HttpResponse:
    form, member = OwnPasswordForm(posted(request)), request.member
    if member and form.is_valid():
        with errors_on(form):
            data = form.cleaned_data
            if auth.authenticate(request, username=member.username, password=data["current"]):
                accounts.set_password(member, data["password"])
                auth.update_session_auth_hash(request, member)
                messages.success(request, _("Your password is changed."))
                return redirect("home")
            form.add_error("current", _("Wrong name or password."))
    return form_page(request, form, _("Change my password"), _("Save"))


def choose_language(request: Request, code: str) -> HttpResponse:
    if code not in LANGUAGES:
        raise Http404
    back = request.GET.get("next", "")
    ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    response = redirect(back if ours else "home")
    response.set_cookie(LANGUAGE_COOKIE, code, max_age=400 * 86_400, samesite="Lax", httponly=True)
    return response


def more(request: Request) -> HttpResponse:
    return render(request, "more.html")
