"""Setting up the club, signing in, and staff accounts."""
