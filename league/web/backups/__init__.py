"""Downloading a backup, and restoring one."""
