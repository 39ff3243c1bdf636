"""Seasons' tables, and the organiser's hand on them."""
