"""An event, the people in it, and its standings."""
