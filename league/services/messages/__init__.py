"""The messages that no other use case causes: by the clock, for staff, and by hand."""
