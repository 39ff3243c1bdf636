"""An event's public pages, its settings, and the people in it."""
