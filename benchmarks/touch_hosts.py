"""Run `nardy run` with its touch board, as several processes that share a Redis and a webhook."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from bot.store.server import private_server
from tests.fakes.telegram.host import behind_webhook, process
from tests.fakes.telegram.server import BotApi, bot_api
from tests.fakes.touch import free_port


@dataclass
class Hosts:
    api: BotApi
    folder: Path
    redis_url: str
    urls: dict[int, str] = field(default_factory=dict)
    """This has the address of each process's touch board, by its id."""

    @property
    def redis_pid(self) -> int:
        return int((self.folder / "redis" / "redis.pid").read_text())

    @asynccontextmanager
    async def one_more(self, **variables: str) -> AsyncIterator[int]:
        """Run a process during the block, and give its id once it listens."""
        api, port = self.api, free_port()
        url, started = f"http://127.0.0.1:{port}", api.calls.count("getMe")
        api.main_web_app = url
        variables |= {name.upper(): value for name, value in behind_webhook(api).items()}
        variables |= {"NARDY_PUBLIC_URL": url, "NARDY_TOUCH_LISTEN": str(port)}
        async with process(
            api, self.folder, "bot", "run", REDIS_URL=self.redis_url, **variables
        ) as bot:
            await api.until(lambda: api.calls.count("getMe") > started, 120)
            self.urls[bot.pid] = url
            yield bot.pid
            del self.urls[bot.pid]


@asynccontextmanager
async def hosting(folder: Path, count: int, **variables: str) -> AsyncIterator[Hosts]:
    async with private_server(folder) as url, bot_api() as api, AsyncExitStack() as stack:
        hosts = Hosts(api, folder, url)
        for _ in range(count):
            await stack.enter_async_context(hosts.one_more(**variables))
        yield hosts
