"""Typing a table's scoresheet, and its result afterwards."""
