"""What is live in the room: players' phones and the round's clock."""
