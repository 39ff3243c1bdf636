"""Photographing a sheet, and the desk's pile of photos."""
