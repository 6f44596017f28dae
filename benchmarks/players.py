"""Pairs of people who play at random against the Telegram double, and note how long they wait."""

import asyncio
import itertools
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from tests.fakes.telegram.chats import Chat, Message
from tests.fakes.telegram.game import Game
from tests.fakes.telegram.server import BotApi
from tests.fakes.telegram.users import User

Pause = Callable[[bool], Awaitable[None]]
"""Awaited before each press, and told whether a new turn has begun."""

PATIENCE = 600
_NUMBERS = itertools.count()


@dataclass
class Waits:
    """Seconds from each press."""

    answers: list[float] = field(default_factory=list)
    boards: list[float] = field(default_factory=list)

    def clear(self) -> None:
        self.answers.clear()
        self.boards.clear()


def percentile(values: list[float], percent: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * percent / 100))]


def in_all(a_second: float) -> Pause:
    """All who share it press at random moments, at this rate together."""
    chance, turn = random.Random(0), asyncio.Lock()
    next_at = time.monotonic()

    async def pause(_new_turn: bool) -> None:
        nonlocal next_at
        async with turn:
            next_at = max(next_at, time.monotonic() - 0.1) + chance.expovariate(a_second)
            await asyncio.sleep(next_at - time.monotonic())

    return pause


async def as_a_person(new_turn: bool) -> None:
    await asyncio.sleep(random.uniform(3, 9) if new_turn else random.uniform(1, 2))


@asynccontextmanager
async def playing(
    api: BotApi, groups: list[Chat], pause: Pause, commands: Sequence[str] = ("/play",)
) -> AsyncIterator[Waits]:
    """One game after another for each entry of `groups`, for the length of the block."""
    waits = Waits()
    async with asyncio.TaskGroup() as tasks:
        pairs = [
            tasks.create_task(_pair(api, group, command, pause, waits))
            for group, command in zip(groups, itertools.cycle(commands))
        ]
        yield waits
        for pair in pairs:
            pair.cancel()


def two_people(api: BotApi, group: Chat) -> tuple[User, User]:
    number = next(_NUMBERS)
    return User(api, f"Ann {number:04}", group), User(api, f"Bob {number:04}", group)


async def challenge(ann: User, command: str) -> Message:
    """Ask for a game in a group that may have others, and return its card."""

    def cards() -> list:
        return [m for m in ann.chat.from_bot if "Accept" in m.labels and ann.name in m.text]

    ann.say(command)
    [card] = await ann.api.until(cards, PATIENCE)
    return card


async def start_game(ann: User, bob: User, command: str) -> Game:
    card = await challenge(ann, command)
    await bob.tap(card, "Accept")
    await ann.api.until(lambda: card.moves, PATIENCE)
    return Game(card, (ann, bob))


async def _pair(api: BotApi, group: Chat, command: str, pause: Pause, waits: Waits) -> None:
    ann, bob = two_people(api, group)
    chance = random.Random(ann.name)
    while True:
        game, last_mover = await start_game(ann, bob, command), None
        while not game.over:
            await pause(game.mover is not last_mover)
            last_mover = game.mover
            await _press(game, chance.choice(game.board.moves), waits)


async def _press(game: Game, label: str, waits: Waits) -> None:
    buttons, began = game.board.buttons, time.monotonic()
    await game.mover.tap(game.board, label)
    waits.answers.append(time.monotonic() - began)
    await game.redrawn(buttons, PATIENCE)
    waits.boards.append(time.monotonic() - began)
