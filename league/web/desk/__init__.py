"""The page from which staff run an event."""
