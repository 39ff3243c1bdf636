"""Plays logged in an app: BG Stats, or BoardGameGeek."""
