"""Typing a scoresheet."""
