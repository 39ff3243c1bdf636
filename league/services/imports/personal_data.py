"""What the records of imports hold about players."""

from league.db.models import Import
from league.services.personal_data import Holding

HOLDINGS = (
    Holding(
        Import,
        player_ids=["earlier.*.points"],
        typed_text=["file_name"],
        left_alone=["earlier_season"],
    ),
)
