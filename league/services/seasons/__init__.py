"""Seasons, which gather the events of one game."""
