"""The club's players, across all its events."""
