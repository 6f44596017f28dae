"""People who go only by what the chat shows, and remember what they were told."""

import asyncio
import re
import time
from contextlib import suppress
from dataclasses import dataclass

from bot.chat.buttons import ButtonData

_ROLL = re.compile(r" to play ([1-6]-[1-6])")
_PROMISE = re.compile(r"Dice hash \(/dice\S*\): ([0-9a-f]{32})\b")
TRY_AGAIN = re.compile("(try|ask) again")
_AT_ONCE_EVERY = 25
"""Presses, of which one meets another."""
_CUBE = {"Accept": 1, "Roll": 5, "Double to": 1, "Take": 3, "Pass": 1, "Yes, pass": 1}


@dataclass
class Pressed:
    id: str
    by: str
    tap: ButtonData
    toast: str | None = None

    @property
    def acknowledged(self):
        """Telegram echoes a move. Whatever else is taken, or was taken before, gets no words."""
        return self.toast is not None and (not self.toast or "→" in self.toast)


def taps_on(message):
    buttons = (button for row in message.buttons for button in row if "callback_data" in button)
    return {button["text"]: ButtonData.parse(button["callback_data"]) for button in buttons}


def table_on(message):
    return next((tap.table for tap in taps_on(message).values() if tap.table), None)


class Game:
    """One match, from its command to its result. With no guest, it is against the bot."""

    def __init__(self, hall, host, guest, words, *, moving, patient):
        """The `moving` take private boards. The `patient` never ask for a board that is behind."""
        self.host, self.guest, self.words, self.patient = host, guest, words, patient
        self.table = None
        self.promises = set()
        """Its card gave these as the start of its dice's hash."""
        self.presses = []
        self.rolls = set()
        """Each with the turn that its buttons named."""
        self.heard_at = []
        """It was asked for, and then shown, at these times."""
        self.over = False
        self.turn = 0
        self._hall = hall
        self._moving = moving
        self._places = {each: each.chat if guest else each.private for each in self.people}
        self._boards = {}
        """The choices on each message, the last to change last."""
        self._news = asyncio.Event()
        self._moved_at = time.monotonic()

    @property
    def people(self):
        return [self.host, self.guest] if self.guest else [self.host]

    @property
    def boards(self):
        return [board for board in self._boards if board.id in board.chat.messages]

    def see(self, message):
        taps = taps_on(message)
        if not self.over:
            self.heard_at.append(time.monotonic())
        choices = {label: tap for label, tap in taps.items() if _weight(label)}
        self._boards.pop(message, None)
        self._boards[message] = choices
        if roll := _ROLL.search(message.text):
            self.rolls |= {(tap.turn, roll[1]) for tap in choices.values()}
        self._note_promise(message)
        # A busy group's game may begin on private boards.
        self._places |= {each: each.private for each in self.people if each.private is message.chat}
        if (turn := _turn(choices)) > self.turn:
            self.turn, self._moved_at = turn, time.monotonic()
        self.over |= "Rematch" in taps
        self._news.set()

    def _note_promise(self, message):
        self.promises.update(_PROMISE.findall(message.text))

    def delete_a_board(self):
        board = self.boards[-1]
        owner = next(each for each in self.people if board.chat in (each.chat, each.private))
        owner.api.remove(board)

    async def play(self):
        await self._ask_for_a_table()
        last, pressed = None, None
        while not self.over and not self._is_stuck():
            while self.turn and self._moving:
                mover = self._moving.pop()
                self._places[mover] = mover.private
                await self._say(mover, f"/start games_{self.table}")
            board = max(reversed(self.boards), key=lambda b: _turn(self._boards[b]), default=None)
            choices = self._boards.get(board)
            if choices and (board, choices) != last and not board.chat.forbidden:
                self._ask_for_the_hash(board)
                last, pressed = (board, choices), self._choose(board, choices)
            elif not await self._wait():
                if pressed and (pressed.toast is None or TRY_AGAIN.search(pressed.toast)):
                    last = pressed = None
                elif not self.patient:
                    await self.ask_for_the_board()

    async def _ask_for_a_table(self):
        async with self._hall.opening(self):
            await self._say(self.host, f"/{'play' if self.guest else 'bot'} {self.words}")
            self.heard_at.append(time.monotonic())
            while not self.table and not self._is_stuck():
                await self._wait()

    async def ask_for_the_board(self):
        for asker in {place: each for each, place in self._places.items()}.values():
            await self._say(asker, f"/games {self.table}")

    def _ask_for_the_hash(self, board):
        """A game against the bot has no card, so its first board offers the hash."""
        if tap := taps_on(board).get("Fair dice"):
            self._press(self.host, board, tap)

    def _choose(self, board, choices):
        hall, named = self._hall, re.findall(r"\w+", board.text.partition("\n")[0])
        mover = (
            self.guest if "Accept" in choices else next(p for p in self.people if p.name in named)
        )
        labels = hall.chance.choices(list(choices), list(map(_weight, choices)), k=2)
        meeting, since = divmod(len(hall.presses), _AT_ONCE_EVERY)
        if not since:
            others = [each for each in self.people if each is not mover and each.chat is board.chat]
            rival = others[0] if others and meeting % 2 else mover
            hall.counts["two buttons at once" if rival is mover else "both players at once"] += 1
            self._press(rival, board, choices[labels[1]])
        return self._press(mover, board, choices[labels[0]])

    def _press(self, person, board, tap):
        self.presses.append(pressed := self._hall.press(person, board, tap))
        return pressed

    async def _say(self, person, text):
        chat = self._places[person]
        while chat.forbidden:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        person.say(text, chat)

    async def _wait(self):
        """Whether a board has changed before their patience ran out."""
        self._news.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(self._hall.plan.patience):
                await self._news.wait()
        return self._news.is_set()

    def _is_stuck(self):
        return time.monotonic() - self._moved_at > self._hall.plan.stuck_after


class IdleGame(Game):
    """A match in which nobody moves, so that it must end when its clock runs out."""

    def __init__(self, hall, host, guest, words):
        super().__init__(hall, host, guest, words, moving=[], patient=True)
        self.begun = asyncio.Event()
        self.accepted_at = self.shown_at = self.ended_at = None
        """Its clock cannot start before the first of these, and should at the second."""

    def see(self, message):
        super().see(message)
        if self.turn and not self.shown_at:
            self.shown_at = time.monotonic()
            self.begun.set()
        elif self.turn and not self._boards[message] and not is_a_reminder(message):
            self.over, self.ended_at = True, self.ended_at or time.monotonic()

    async def play(self):
        await self._ask_for_a_table()
        while not self.turn and not self._is_stuck():
            self.accepted_at = self.accepted_at or time.monotonic()
            card = self.boards[-1]
            if accept := self._boards[card].get("Accept"):
                self._press(self.guest, card, accept)
            await self._wait()
        self.begun.set()
        while not self.over and not self._is_stuck():
            await self._wait()


def is_a_reminder(message):
    return message.text.startswith("⏰")


def _weight(label):
    return 1 if "→" in label else _CUBE.get(label.rstrip(" 0123456789"), 0)


def _turn(choices):
    return max((tap.turn for tap in choices.values()), default=-1)
