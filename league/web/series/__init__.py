"""Nights that come back, and the venues that they come back to."""
