"""The club's players, and each one's record."""
