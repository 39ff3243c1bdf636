"""Puts codes into translated words, for pages and commands alike."""

from league.wording.language import LANGUAGES, N_, Nn_, _, current_language, ngettext, speaking

__all__ = ["LANGUAGES", "N_", "Nn_", "_", "current_language", "ngettext", "speaking"]
