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
from league.db.models.devices import Device, FoundAs, PastName, Way
from league.db.models.entrants import Adjustment, Decline, Entrant, Feed, KeptApart
from league.db.models.events import Event, Round, RoundState, Seat, Table
from league.db.models.imports import Import
from league.db.models.members import SignUp
from league.db.models.outbox import Audience, Delivery, Kind, Message, Said, Stand, Subscription
from league.db.models.photos import Photo
from league.db.models.result import Result
from league.db.models.room import Objection, Submission
from league.db.models.seasons import Season
from league.db.models.series import Regular, Series, Venue
from league.db.models.sheets import Placing, Sheet
from league.db.models.working import SetAside, Why, WorkingSheet

__all__ = [
    "Adjustment",
    "Audience",
    "AuditEntry",
    "Club",
    "Decline",
    "Delivery",
    "Device",
    "Entrant",
    "Event",
    "Feed",
    "FormerName",
    "FoundAs",
    "Import",
    "KeptApart",
    "Kind",
    "Message",
    "Objection",
    "PastName",
    "Photo",
    "Placing",
    "Player",
    "Regular",
    "Result",
    "Role",
    "Round",
    "RoundState",
    "Said",
    "Season",
    "Seat",
    "Series",
    "SetAside",
    "Sheet",
    "SignInAttempt",
    "SignOut",
    "SignUp",
    "Staff",
    "Stand",
    "Submission",
    "Subscription",
    "Table",
    "Venue",
    "Way",
    "Why",
    "WorkingSheet",
]
