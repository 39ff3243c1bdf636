"""Drawing, adjusting and publishing a round."""
