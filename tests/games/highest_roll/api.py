from pydantic import BaseModel


class RollStatistics(BaseModel):
    sixes: int


API = RollStatistics
