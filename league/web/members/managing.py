"""What staff see of the members: the link, who waits, who holds a name, and their own games."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from league.services.members import casual, names
from league.services.players.roster import player_named
from league.services.room.phones import let_member_in
from league.web.plumbing.access import for_organisers, for_staff
from league.web.plumbing.chance import new_seed
from league.web.plumbing.security import next_page
from league.web.plumbing.transactions import attempting, reader
from league.web.widgets.forms import posted_number
from league.wording import _

blueprint = Blueprint("members", __name__, url_prefix="/members")


@blueprint.get("")
@for_staff
def index() -> str:
    held = [member.player for member in names.all_members(reader()) if member.player]
    return render_template(
        "members/index.html",
        held={player: held.count(player) for player in sorted(held, key=lambda p: p.name_key)},
        tables=[casual.table_of(event) for event in casual.open_games(reader())],
    )


@blueprint.app_template_global()
def waiting_members() -> object:
    return names.waiting_members(reader())


@blueprint.app_template_global()
def is_a_player(name: str) -> bool:
    player = player_named(reader(), name)
    return player is not None and not player.guest


@blueprint.post("/waiting/<int:member_id>")
@for_staff
def answer(member_id: int) -> ResponseReturnValue:
    with attempting() as work:
        if "turn_down" in request.form:
            names.turn_down(work, member_id)
        else:
            let_member_in(work, member_id, seed=new_seed())
    return _back()


@blueprint.post("/names/<int:player_id>/release")
@for_staff
def release(player_id: int) -> ResponseReturnValue:
    with attempting() as work:
        names.release(work, player_id)
    return _back()


@blueprint.post("/games/<int:event_id>/abandon")
@for_staff
def abandon(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        casual.abandon(work, event_id)
    return _back()


@blueprint.post("/settings/link")
@for_organisers
def replace_link() -> ResponseReturnValue:
    with attempting() as work:
        names.replace_members_link(work, request.form["old"])
        flash(_("The members have a new link. The old one no longer works."))
    return _back()


@blueprint.post("/settings/play-now")
@for_organisers
def allow_play_now() -> ResponseReturnValue:
    with attempting() as work:
        casual.allow(work, allowed=bool(posted_number("allowed")))
    return _back()


def _back() -> ResponseReturnValue:
    return redirect(next_page(url_for(".index")))
