"""Use cases and queries, a folder for each subject. A use case runs in one transaction."""
