"""The club's data as spreadsheets, and its public pages as a static site."""
