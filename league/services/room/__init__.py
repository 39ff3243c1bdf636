"""What is live in the room: players' phones, the round's clock, and games under way."""
