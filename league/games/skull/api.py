"""Skull's statistics as the API promises them."""

from pydantic import BaseModel, Field

from league.games.statistics import Rate


class SkullStatistics(BaseModel):
    sheets: int = Field(description="Games typed line by line. Only those count in the rates.")
    challenges_won: Rate
    by_bid: dict[int, Rate]
    own_skull: Rate = Field(description="Out of their lost challenges")
    trapped: Rate = Field(description="Out of their opponents' lost challenges")
    won_by_challenges: Rate = Field(description="Out of their wins")
    won_by_survival: Rate = Field(description="Out of their wins")


API = SkullStatistics
