"""."""

from bot.play.intents import Command
from bot.play.visit import Visit
from bot.screens.screen import Answer


async def rules(visit: Visit, command: Command) -> Answer:
    raise NotImplementedError
