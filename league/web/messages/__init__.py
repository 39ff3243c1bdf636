"""Puts the outbox's messages into words and sends them; the pages that ask for them."""
