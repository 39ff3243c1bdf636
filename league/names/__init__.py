"""People's names: when two are the same player's, and when they only look alike."""
