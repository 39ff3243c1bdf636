"""Bringing a file in: its preview, its progress, and undoing it."""
