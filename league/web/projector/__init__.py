"""The page for a big screen, which follows the event by itself."""
