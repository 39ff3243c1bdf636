"""The club itself: its settings, its staff, its log and its backups."""
