"""Use cases and queries. Each verb runs in one transaction, and writes its audit entry."""
