"""Each game's ladder."""
