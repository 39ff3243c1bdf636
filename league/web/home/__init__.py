"""The front page, the ratings and the rules."""
