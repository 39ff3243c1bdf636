"""Pictures to share, and the club's icons. Only `card` is light enough to import at start-up."""
