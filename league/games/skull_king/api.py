"""Skull King's statistics as the API promises them."""

from pydantic import BaseModel, Field

from league.games.statistics import Rate


class SkullKingStatistics(BaseModel):
    sheets: int = Field(description="Games typed deal by deal. Only those count in the rates.")
    exact: Rate = Field(description="Out of their deals")
    overbid: Rate = Field(description="Out of their deals")
    underbid: Rate = Field(description="Out of their deals")
    zeros_made: Rate = Field(description="Out of their bids of zero")
    best_game: int | None


API = SkullKingStatistics
