"""The club as an app on the home screen, which opens with no network."""
