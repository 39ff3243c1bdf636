"""A sample club, the same on every run, whose games are played by the engine."""

from league.demo.club import HOST, ORGANISER, PASSWORD, SCOREKEEPER, build_demo

__all__ = ["HOST", "ORGANISER", "PASSWORD", "SCOREKEEPER", "build_demo"]
