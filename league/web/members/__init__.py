"""A player's home, picking a name, signing up, and playing without an event."""
