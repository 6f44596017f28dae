"""."""

from bot.play.intents import Command
from bot.play.visit import Visit
from bot.screens.screen import Answer


async def season(visit: Visit, command: Command) -> Answer:
    raise NotImplementedError
