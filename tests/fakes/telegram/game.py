"""Plays for two people at a board, who go only by what the chat shows them."""

from itertools import takewhile

from bot.chat.buttons import ButtonData


def table_of(message):
    """Give the id of the table that a message's buttons name, if they name one."""
    data = (button.get("callback_data", "") for row in message.buttons for button in row)
    return next((tap.table for tap in map(ButtonData.parse, data) if tap and tap.table), None)


class Game:
    def __init__(self, board, players):
        self.board = board
        self.players = players
        self.table = table_of(board)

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
        await self.redrawn(buttons)
        return toast

    async def redrawn(self, buttons, seconds=20):
        """Wait for the board to lose these buttons, or for the result that takes its place."""
        api = self.players[0].api
        await api.until(lambda: self.board.buttons != buttons or self._result(), seconds)
        self.board = self._result() or self.board

    def _result(self):
        newest_first = reversed(self.board.chat.messages.values())
        later = takewhile(lambda message: message.id > self.board.id, newest_first)
        return next((m for m in later if "Rematch" in m.labels and table_of(m) == self.table), None)
