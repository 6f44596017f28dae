"""."""

from bot.play.desk import Desk
from bot.play.intents import Command
from bot.play.visit import Visit
from bot.screens.screen import Answer


async def puzzle(visit: Visit, command: Command) -> Answer:
    raise NotImplementedError


async def post(desk: Desk, subject: str) -> float | None:
    raise NotImplementedError
