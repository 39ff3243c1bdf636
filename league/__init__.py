"""Skull League: club nights, standings and ratings for Skull and Skull King."""
