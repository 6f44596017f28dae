"""A TCP relay on loopback, which a test can cut."""

import asyncio
from contextlib import asynccontextmanager, suppress


class Relay:
    """This leads to the first of its targets that answers: each a port, or a Unix socket's path."""

    def __init__(self, targets):
        self.targets = targets
        self.port = 0
        self.carries_answers = True
        """Without them, all that the target sends is lost."""
        self._is_cut = False
        self._writers = set()

    def cut(self):
        self._is_cut = True
        for writer in self._writers:
            writer.transport.abort()

    def mend(self):
        self._is_cut, self.carries_answers = False, True

    async def serve(self, reader, writer):
        far_reader, far_writer = await self._connect()
        writers = {writer, far_writer} - {None}
        self._writers |= writers
        try:
            if far_writer and not self._is_cut:
                await asyncio.gather(
                    _carry(reader, far_writer, lambda: True),
                    _carry(far_reader, writer, lambda: self.carries_answers),
                )
        finally:
            self._writers -= writers
            for each in writers:
                each.close()

    async def _connect(self):
        for target in self.targets:
            with suppress(ConnectionError):
                if isinstance(target, int):
                    return await asyncio.open_connection("127.0.0.1", target)
                return await asyncio.open_unix_connection(target)
        return None, None


async def _carry(reader, writer, arrives):
    with suppress(ConnectionError):
        while data := await reader.read(1 << 16):
            if arrives():
                writer.write(data)
                await writer.drain()
    writer.close()


@asynccontextmanager
async def relay(*targets):
    line = Relay(targets)
    server = await asyncio.start_server(line.serve, "127.0.0.1", 0)
    line.port = server.sockets[0].getsockname()[1]
    try:
        yield line
    finally:
        server.close()
        line.cut()
