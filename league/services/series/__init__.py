"""Nights that come back, and whatever else a league does by the calendar."""
