"""The club's data as files."""
