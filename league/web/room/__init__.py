"""Players' phones: getting in, their own page, and what staff see of them."""
