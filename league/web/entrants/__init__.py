"""Who is in an event, and the organiser's rulings on them."""
