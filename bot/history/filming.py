"""."""

from bot.play.desk import Desk


async def film(desk: Desk, subject: str) -> float | None:
    raise NotImplementedError
