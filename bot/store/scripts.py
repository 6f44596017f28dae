"""The Lua that lies beside this file."""

from importlib.resources import files

from redis.asyncio import Redis
from redis.commands.core import AsyncScript


def script(redis: Redis, name: str) -> AsyncScript:
    return redis.register_script(files("bot.store").joinpath(f"{name}.lua").read_text("utf-8"))
