from league.db.models.club import (
    AuditEntry,
    Club,
    FormerName,
    Player,
    Role,
    SignInAttempt,
    SignOut,
    Staff,
)
from league.db.models.entrants import Adjustment, Decline, Entrant, Feed, KeptApart
from league.db.models.events import Event, Round, RoundState, Seat, Table
from league.db.models.imports import Import
from league.db.models.members import Member, SignUp
from league.db.models.photos import Photo
from league.db.models.room import FoundAs, Phone, Submission
from league.db.models.seasons import Season
from league.db.models.sheets import Placing, Sheet
from league.db.models.working import SetAside, Why, WorkingSheet

__all__ = [
    "Adjustment",
    "AuditEntry",
    "Club",
    "Decline",
    "Entrant",
    "Event",
    "Feed",
    "FormerName",
    "FoundAs",
    "Import",
    "KeptApart",
    "Member",
    "Phone",
    "Photo",
    "Placing",
    "Player",
    "Role",
    "Round",
    "RoundState",
    "Season",
    "Seat",
    "SetAside",
    "Sheet",
    "SignInAttempt",
    "SignOut",
    "SignUp",
    "Staff",
    "Submission",
    "Table",
    "Why",
    "WorkingSheet",
]
