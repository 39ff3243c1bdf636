"""Importing a file: planning what it would change, applying that plan, and undoing it."""
