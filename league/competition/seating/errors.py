"""The one way in which seating refuses."""


class SeatingError(ValueError):
    """A request that no seating can meet: a code and its facts, for the caller to put in words."""

    def __init__(self, code: str, facts: dict[str, object]) -> None:
        super().__init__(code, facts)
        self.code = code
        self.facts = facts
