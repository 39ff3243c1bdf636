"""Staff look over what phones sent, with the differences marked."""

from difflib import ndiff

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from league.services.lookup import load_table
from league.services.sheets import submissions
from league.web.games.claims import Claim
from league.web.games.reading import JudgedSheet
from league.web.games.typed import posted_basis
from league.web.plumbing.access import for_staff
from league.web.plumbing.security import next_page
from league.web.plumbing.transactions import attempting, reader
from league.web.widgets.forms import form_page
from league.wording import _

blueprint = Blueprint("submissions", __name__, url_prefix="/tables/<int:table_id>/submissions")


@blueprint.get("")
@for_staff
def review(table_id: int) -> ResponseReturnValue:
    table = load_table(reader(), table_id)
    waiting = table.open_submissions
    if not waiting:
        return redirect(url_for("desk.desk", event_id=table.round.event_id))
    claims = [Claim.sent(table, each) for each in waiting]
    standard = (Claim.accepted(table, table.accepted) if table.accepted else claims[0]).sentences
    return form_page(
        "sheets/submissions.html",
        event=table.round.event,
        table=table,
        as_seated_now={s.id: JudgedSheet.at(table, s.result.content) for s in waiting},
        sheets=[
            (each, submissions.awaits(table, each), claim, _marked(standard, claim.sentences))
            for each, claim in zip(waiting, claims, strict=True)
        ],
    )


@blueprint.post("/<int:submission_id>/accept")
@for_staff
def accept(table_id: int, submission_id: int) -> ResponseReturnValue:
    with attempting() as work:
        submissions.accept(
            work, table_id, submission_id, posted_basis(), request.form.get("reason", "")
        )
        if "next" in request.args:
            return redirect(next_page())
    return review(table_id)


@blueprint.post("/<int:submission_id>/turn-down")
@for_staff
def turn_down(table_id: int, submission_id: int) -> ResponseReturnValue:
    with attempting() as work:
        submissions.turn_down(work, table_id, submission_id)
        flash(_("It is turned down. The table’s phones say so, and nothing typed is lost."))
    return redirect(next_page(url_for(".review", table_id=table_id)))


def _marked(standard: list[str], lines: list[str]) -> list[tuple[str, str]]:
    """Each line with its mark: + if only here, - if only in the standard, a space if in both."""
    return [(line[0], line[2:]) for line in ndiff(standard, lines) if line[0] != "?"]
