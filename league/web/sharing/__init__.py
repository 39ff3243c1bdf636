"""Pictures to share, the calendar, and the club's logo and icons."""
