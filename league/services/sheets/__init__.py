"""A table's scoresheet, from its first typed line to the result that counts."""
