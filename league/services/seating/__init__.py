"""Rounds: who sits at which table."""
