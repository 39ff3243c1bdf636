"""What differs for a club on a shared server: it can be suspended, and long work is set apart."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask, abort, current_app, render_template, request
from flask.typing import ResponseReturnValue

from league.web.plumbing.served import served
from league.web.plumbing.uploads import LARGEST_REQUEST
from league.wording import _

_View = TypeVar("_View", bound=Callable[..., Any])

_FOR_LEAVING = {
    "static", "pick_language", "pictures.logo", "pictures.icon", "app.manifest",
    "accounts.sign_in", "accounts.sign_out", "accounts.new_password", "backups.download",
}  # fmt: skip


def takes_long(*, past_bytes: int = -1) -> Callable[[_View], _View]:
    """For a view that can compute for seconds, at least when it is sent more than that."""

    def marked(view: _View) -> _View:
        view.__dict__["long_past_bytes"] = past_bytes
        return view

    return marked


def install(app: Flask) -> None:
    """After the check of access, and before anything reads the form."""
    app.before_request(_close_if_suspended)
    app.before_request(_set_apart)
    app.jinja_env.globals["hosting"] = lambda: served().hosting


def _close_if_suspended() -> ResponseReturnValue | None:
    hosting = served().hosting
    if hosting and hosting.is_suspended and request.endpoint not in _FOR_LEAVING:
        is_for_a_program = request.path.startswith("/api/")
        page = (
            {"error": _("This club is suspended")}
            if is_for_a_program
            else render_template("plumbing/suspended.html")
        )
        return page, 503, {"Retry-After": "3600"}
    return None


def _set_apart() -> ResponseReturnValue | None:
    hosting, size = served().hosting, request.content_length or 0
    view = current_app.view_functions.get(request.endpoint or "")
    if hosting and hosting.answer_apart and size > getattr(view, "long_past_bytes", size):
        request.max_content_length = LARGEST_REQUEST
        return hosting.answer_apart(request) if size <= LARGEST_REQUEST else abort(413)
    return None
