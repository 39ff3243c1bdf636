"""Everything that the club stores about players, so that merging and erasing can reach it.

A test fails for any table that refers to players, and any column of text or JSON, that is not here.
"""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from league.db.models import (
    Adjustment,
    AuditEntry,
    Club,
    Decline,
    Device,
    Entrant,
    Event,
    FormerName,
    Import,
    KeptApart,
    Message,
    Objection,
    PastName,
    Photo,
    Placing,
    Player,
    Regular,
    Round,
    Said,
    Season,
    Seat,
    Series,
    SetAside,
    Sheet,
    SignInAttempt,
    SignOut,
    SignUp,
    Staff,
    Submission,
    Subscription,
    Table,
    Venue,
    WorkingSheet,
)
from league.services.players.personal_data import Erasing, Holding, Merging


def _forget_their_devices(session: Session, erasing: Erasing) -> None:
    for device in session.scalars(select(Device)).all():
        is_theirs = erasing.player in (device.player_id, device.wanted_id)
        if is_theirs or erasing.is_their_name(device.new_name or ""):
            session.delete(device)


def _drop_idle_entries(session: Session, merging: Merging) -> None:
    for event_id, idle in merging.idle.items():
        dropped = session.get_one(Entrant, (event_id, idle))
        stays = session.get_one(Entrant, (event_id, merging.kept + merging.duplicate - idle))
        stays.team = stays.team or dropped.team
        stays.categories = stays.categories or dropped.categories
        stays.expected_back |= dropped.expected_back
        if dropped.arrived and not dropped.is_gone:  # they checked in under the other name
            stays.arrived, stays.left = True, False
        session.execute(
            delete(Entrant).where(Entrant.event_id == event_id, Entrant.player_id == idle)
        )


def _decline_once(session: Session, merging: Merging) -> None:
    both = session.scalars(select(Decline.event_id).where(Decline.player_id == merging.kept)).all()
    twice = Decline.player_id == merging.duplicate, Decline.event_id.in_(both)
    session.execute(delete(Decline).where(*twice))


def _come_once(session: Session, merging: Merging) -> None:
    both = session.scalars(select(Regular.series_id).filter_by(player_id=merging.kept)).all()
    twice = Regular.player_id == merging.duplicate, Regular.series_id.in_(both)
    session.execute(delete(Regular).where(*twice))


def _pair_up_again(session: Session, merging: Merging) -> None:
    """A pair is stored with the lower id first."""
    kept, duplicate, _idle = merging
    involved = (KeptApart.player_id == duplicate) | (KeptApart.other_id == duplicate)
    for pair in session.scalars(select(KeptApart).where(involved)).all():
        session.delete(pair)
        low, high = sorted([kept, pair.player_id + pair.other_id - duplicate])
        if low != high:
            session.merge(KeptApart(event_id=pair.event_id, player_id=low, other_id=high))


def _keep_the_earlier_sign_up(session: Session, merging: Merging) -> None:
    both = select(SignUp).where(SignUp.player_id.in_([merging.kept, merging.duplicate]))
    seen = set[int]()
    for each in session.scalars(both.order_by(SignUp.id)).all():
        if each.event_id in seen:
            session.delete(each)
        seen.add(each.event_id)


HOLDINGS = (
    Holding(
        Club,
        left_alone=[
            "name",
            "time_zone",
            "setup_token",
            "copies_id",
            "revision",
            "epoch",
            "members_token",
            "logo",
            "logo_digest",
        ],
    ),
    Holding(Staff, left_alone=["name", "name_key", "password_hash", "session_token"]),
    Holding(SignInAttempt, left_alone=["account", "browser"]),
    Holding(SignOut, left_alone=["visit"]),
    Holding(
        AuditEntry,
        player_ids=["facts.player", "facts.players", "facts.seating"],
        typed_text=["facts"],
        left_alone=["action"],
    ),
    Holding(
        Device,
        left_alone=["token_hash", "kind", "site", "new_name", "code_hash"],
        on_erasing=_forget_their_devices,
    ),
    Holding(PastName, erased_with_them=True),
    Holding(
        Event,
        typed_text=["name", "notice", "welcome"],
        left_alone=[
            "game",
            "options",
            "revision",
            "room_token",
            "invitation_token",
            "room_key",
            "request_key",
            "import_key",
            "edited",
        ],
    ),
    Holding(
        Entrant,
        typed_text=["disqualified_for", "team", "categories"],
        before_merging=_drop_idle_entries,
    ),
    Holding(Decline, before_merging=_decline_once),
    Holding(KeptApart, before_merging=_pair_up_again),
    Holding(Adjustment, typed_text=["reason"], left_alone=["request_key"]),
    Holding(
        Import,
        player_ids=["earlier.*.points", "listed"],
        typed_text=["file_name", "earlier.*.name"],
        left_alone=["earlier_season", "reading"],
    ),
    Holding(
        SignUp,
        typed_text=["team"],
        before_merging=_keep_the_earlier_sign_up,
        erased_with_them=True,
    ),
    Holding(Player, left_alone=["name", "name_key", "link_key"]),  # erasing renames the one player
    Holding(FormerName, left_alone=["name", "name_key"], erased_with_them=True),
    Holding(
        Season,
        typed_text=["name"],
        left_alone=[
            "game",
            "options",
            "request_key",
            "earlier_scorings",
            "series_ids",
            "venue_ids",
            "put_in",
            "left_out",
            "missed",
            "language",
        ],
    ),
    Holding(Venue, typed_text=["name", "address"], left_alone=["cards_token"]),
    Holding(
        Series,
        typed_text=["name", "welcome"],
        left_alone=[
            "game",
            "options",
            "skipped",
            "earlier_days",
            "language",
            "token",
            "request_key",
        ],
    ),
    Holding(Regular, before_merging=_come_once, erased_with_them=True),
    Holding(
        Round,
        player_ids=["plan", "qualified", "absent", "earlier_seats.*"],
        left_alone=["drawn_from"],
    ),
    Holding(Table, typed_text=["voided_for"], left_alone=["source"]),
    Holding(Seat),
    Holding(Subscription, left_alone=["browser", "chat", "sealed", "digest", "language", "muted"]),
    Holding(Message, player_ids=["players"], typed_text=["text"], left_alone=["devices", "facts"]),
    Holding(Said, left_alone=["digest"]),
    # A line that could not be read keeps whatever was typed in it, which may be a name.
    Holding(Sheet, typed_text=["reason", "content.lines"]),
    Holding(Placing),
    Holding(Objection, typed_text=["reason"]),
    Holding(Photo, left_alone=["digest", "picture"]),
    Holding(WorkingSheet, typed_text=["parked_for", "content.lines"]),
    Holding(SetAside, typed_text=["note", "content.lines"]),
    Holding(Submission, player_ids=["seated"], left_alone=["content", "reported", "request_key"]),
)
