"""What seasons hold about players."""

from league.db.models import Season
from league.services.personal_data import Holding

HOLDINGS = (
    Holding(
        Season,
        typed_text=["name"],
        left_alone=["game", "options", "request_key", "earlier_scorings"],
    ),
)
