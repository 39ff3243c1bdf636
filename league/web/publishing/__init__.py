"""The public pages as a static site."""
