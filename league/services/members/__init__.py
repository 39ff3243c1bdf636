"""Players between nights: their browsers, their sign-ups and their own games."""
