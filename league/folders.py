"""Finds the folders that ship with the code."""

from pathlib import Path


def bundled(name: str) -> Path:
    """Inside the package once installed; beside it in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
