"""Play: a friendly game, which is rated or else stays in the browser."""
