"""Each game's history, and the ratings that follow from it."""
