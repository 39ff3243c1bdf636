"""Files and pasted text, to and from plain records."""
