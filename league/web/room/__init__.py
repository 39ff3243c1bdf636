"""What the room sees: phones, the projector and paper."""
