"""The front page, staff accounts, the log and backups."""
