"""Photos of paper sheets: finding their tables, using their lines, and dropping them."""
