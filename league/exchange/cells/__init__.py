"""From a file's bytes to rows of text, and what its headings and values mean."""
