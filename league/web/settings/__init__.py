"""Creating an event, and changing how it is played."""
