"""Bringing files in: planned, applied all at once, and undone."""
