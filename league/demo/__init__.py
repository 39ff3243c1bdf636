"""A sample club, the same on every run, whose games are played by the engine."""

from league.demo.club import ORGANISER, PASSWORD, SCOREKEEPER, build_demo

__all__ = ["ORGANISER", "PASSWORD", "SCOREKEEPER", "build_demo"]
