"""The games' rules, and how points, ties and ratings work."""
