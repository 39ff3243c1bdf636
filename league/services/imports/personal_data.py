"""What the records of imports hold about players."""

from league.db.models import Import
from league.services.personal_data import Holding

HOLDINGS = (
    Holding(
        Import,
        player_ids=["earlier.*.points", "listed"],
        typed_text=["file_name", "earlier.*.name"],
        left_alone=["earlier_season", "reading"],
    ),
)
