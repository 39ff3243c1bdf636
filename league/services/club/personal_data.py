"""What the club's own records hold about players."""

from league.db.models import AuditEntry, Club, SignInAttempt, SignOut, Staff
from league.services.personal_data import Holding

HOLDINGS = (
    Holding(
        Club,
        left_alone=[
            "name",
            "time_zone",
            "setup_token",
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
)
