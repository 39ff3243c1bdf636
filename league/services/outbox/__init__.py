"""Whatever leaves the club is written here with its cause, and sent in the background."""
