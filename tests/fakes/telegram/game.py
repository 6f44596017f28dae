"""Plays for two people at a board, who go only by what the chat shows them."""


class Game:
    def __init__(self, board, players):
        self.board = board
        self.players = players

    @classmethod
    async def start(cls, challenger, opponent, **parts):
        api, chat = challenger.api, challenger.chat
        challenger.say("/play", **parts)
        [card] = await api.until(lambda: [m for m in chat.from_bot if "Accept" in m.labels])
        await opponent.tap(card, "Accept")
        await api.until(lambda: card.moves)
        return cls(card, (challenger, opponent))

    @property
    def mover(self):
        first_line = self.board.text.splitlines()[0]
        [mover] = [player for player in self.players if player.name in first_line]
        return mover

    @property
    def over(self):
        return "Rematch" in self.board.labels

    async def tap(self, label):
        """Press as the player on turn, and wait for the board to be drawn again."""
        mover, buttons = self.mover, self.board.buttons
        toast = await mover.tap(self.board, label)
        await mover.api.until(lambda: self.board.buttons != buttons)
        return toast
