"""Talks to the touch board's WebSocket as its page does."""

import asyncio
import json
from contextlib import asynccontextmanager

import aiohttp

from bot.adapters.touch.steps import WHOLE
from tests.fakes.touch import stored

PATIENCE = 60


class PageSocket:
    """This keeps all that it hears, and the newest message of each type."""

    def __init__(self, socket, *, reports=True):
        self.socket = socket
        self.reports = reports
        """It tells the server of each turn that it has shown."""
        self.texts = []
        self.welcome = self.view = self.clock = self.refused = None
        self.answers = []
        self._heard = asyncio.Event()
        self._closed = False
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        try:
            async for frame in self.socket:
                self.texts.append(frame.data)
                message = json.loads(frame.data)
                if message["type"] == "answer":
                    self.answers.append(message)
                else:
                    setattr(self, message["type"], message)
                if self.reports and message.get("report") is not None:
                    await self.send("shown", turn=message["report"])
                self._heard.set()
        except ConnectionError:
            pass
        finally:
            self._closed = True
            self._heard.set()

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (value := condition()):
                assert not self._closed, f"The socket has closed: {self.refused}"
                self._heard.clear()
                await self._heard.wait()
        return value

    async def refusal(self):
        """Wait for the server to close the socket, and give its reason if it gave one."""
        await self.until(lambda: self._closed)
        return self.refused and self.refused["reason"]

    async def close(self):
        await self.socket.close()
        await self._reading

    async def send(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def ask(self, kind, **fields):
        count = len(self.answers)
        await self.send(kind, **fields)
        await self.until(lambda: len(self.answers) > count)
        return self.answers[count]

    async def flush(self):
        """Wait until all that was sent has been carried out. A button of no table does nothing."""
        await self.ask("press", data="1:roll::0:")

    async def press(self, label, among=None):
        view = self.view
        buttons = among or [*view["choices"], *view["extras"], *view["menu"]]
        [data] = [button["data"] for button in buttons if button["label"] == label]
        return await self.ask("press", data=data)

    async def resign(self):
        dialog = (await self.press("Resign"))["dialog"]
        buttons = [button for row in dialog["buttons"] for button in row]
        [label] = [each["label"] for each in buttons if each["label"].startswith("Resign and lose")]
        await self.press(label, buttons)

    def any_play(self):
        """Give the fields that hand in the play which the first step at each node makes."""
        view, node, steps = self.view, 0, []
        while node != WHOLE:
            start, _die, end, node, _hit = view["graph"]["nodes"][node]["steps"][0]
            steps.append([start, end])
        return {"table": view["table"], "turn": view["turn"], "steps": steps}

    async def shows(self, table):
        wanted = {"table": table.id, "turn": table.turn, "over": not table.is_live}
        await self.until(lambda: self.view and self.view | wanted == self.view)

    def words(self, field):
        """Give a text of the view, or a list of texts, without its styles."""
        value = self.view[field]
        texts = value if field in ("notes", "recent") else [value]
        return "\n".join("".join(words for _kind, words in text) for text in texts)


class Opener:
    """This opens sockets to one touch board, for the people of a Telegram group."""

    def __init__(self, session, group):
        self.session, self.group = session, group
        self.opened = []

    async def silent(self, *, reports=True):
        socket = await self.session.ws_connect(f"{self.group.url}/touch/socket")
        self.opened.append(page := PageSocket(socket, reports=reports))
        return page

    async def hello(self, *, reports=True, **fields):
        page = await self.silent(reports=reports)
        await page.send("hello", **fields)
        return page

    def signed(self, name, start_param="", **signing):
        return self.group.user(name).init_data(start_param, now=self.group._store.now(), **signing)

    async def admitted(self, **fields):
        page = await self.hello(**fields)
        await page.flush()
        return page

    async def open(self, name, table_id, **fields):
        return await self.admitted(telegram=self.signed(name, table_id), **fields)

    async def refusal(self, **fields):
        """Give the reason for which a hello is refused, and check that nothing else was sent."""
        page = await self.hello(**fields)
        await page.until(lambda: page.texts)
        assert [json.loads(text)["type"] for text in page.texts] == ["refused"]
        return await page.refusal()

    async def players(self, table_id, **fields):
        """Open Ann's and Bob's sockets. That of the player on turn comes first."""
        both = [await self.open(name, table_id, **fields) for name in ("Ann", "Bob")]
        return sorted(both, key=lambda page: page.view["seat"] != page.view["board"]["turn"])


@asynccontextmanager
async def sockets_to(group):
    async with aiohttp.ClientSession() as session:
        sockets = Opener(session, group)
        try:
            yield sockets
        finally:
            for page in sockets.opened:
                await page.close()


async def play_turn(group, pages):
    """Have whoever is on turn hand in a play, and give the table once every page shows it."""
    [mover] = [page for page in pages if page.view["graph"]]
    play = mover.any_play()
    assert not (await mover.ask("play", **play))["toast"]
    table = await stored(group, play["table"])
    assert table.turn > play["turn"]
    for page in pages:
        await page.shows(table)
    return table
