"""Seating, points, standings and ratings, as pure functions that know no particular game."""
