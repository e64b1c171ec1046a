class UnreadableGame(Exception):
    """A migration cannot make sense of one game's rows, and so changes nothing."""

    def __init__(self, number: int, name: str) -> None:
        super().__init__(number, name)
        self.number, self.name = number, name
