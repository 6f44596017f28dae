"""Simulates a Discord server under simcord, whose members use the real discord.py bot."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import simcord
from simcord.actors import _component_interaction

from bot.adapters.discord import Discord
from bot.app.features import MENU
from bot.app.serve import serve
from bot.base.settings import Settings
from tests.fakes.idle import idle

SETTINGS = Settings(discord_bot_token="not.a.token")

_MARKUP = re.compile(
    r"\\(?P<escaped>[^0-9A-Za-z\s])|`(?P<code>[^`]+)`|<@(?P<user>\d+)>|\*\*|[\u2068\u2069]"
    r"|<(?P<link>https://[^\s>]+)>"
)


@dataclass(frozen=True)
class Board:
    id: int
    channel_id: int
    text: str
    labels: list[str]
    picture: bytes | None
    links: dict[str, str]


def buttons(message):
    return [button for row in message.components for button in row["components"]]


def typed_options(entry, words, member):
    """Fill in a slash command's form as someone would who meant these words."""
    options = {}
    for word in words:
        for option in (option for option in entry.options if option.name not in options):
            if word in [choice.word for choice in option.choices]:
                options[option.name] = word
            elif option.kind == "number" and word.isdecimal():
                options[option.name] = int(word)
            elif option.kind == "person" and word.startswith("@"):
                options[option.name] = member(word[1:])
            else:
                continue
            break
        else:
            (text,) = (option.name for option in entry.options if option.kind == "text")
            options[text] = f"{options.get(text, '')} {word}".lstrip()
    return options


class Venue:
    """Simulates a server with a channel. `run(platform)` is the bot, and `rest()` waits for it."""

    def __init__(self, env, platform, store, run, rest):
        self.env = env
        self.platform = platform
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("general")
        self._store, self._run, self._rest = store, run, rest
        self._members = {}
        self._bot = None
        self._locales = {}
        self._emit, env.backend.emit = env.backend.emit, self._emit_with_locale

    def _emit_with_locale(self, event, payload, *rest, **options):
        """Send an event in the member's language, since simcord gives everyone en-US."""
        if event == "INTERACTION_CREATE":
            user = int(payload.get("member", payload)["user"]["id"])
            payload["locale"] = self._locales.get(user, payload["locale"])
        return self._emit(event, payload, *rest, **options)

    def speaks(self, name, language):
        self._locales[self.member(name).id] = language

    def close_direct_messages(self, name):
        """Have Discord refuse the bot's next message to a member."""
        path = f"/channels/{self._direct(name).id}/messages"
        self.env.inject_error("POST", path, status=403, code=50007)

    def _direct(self, name):
        return self.member(name).user.dm_channel

    async def start(self):
        connected = asyncio.Event()

        async def connect(shard):
            # simcord feeds the client its events, and has no socket to poll.
            self.platform.client.up.add(shard)
            await self.platform.shards.published.wait()
            connected.set()
            await asyncio.Future()

        self.platform.shards.connect = connect
        self._bot = asyncio.create_task(self._run(self.platform))
        waiting = asyncio.create_task(connected.wait())
        await asyncio.wait([self._bot, waiting], return_when=asyncio.FIRST_COMPLETED)
        waiting.cancel()
        if self._bot.done():
            self._bot.result()

    async def stop(self):
        self._bot.cancel()
        with suppress(asyncio.CancelledError):
            await self._bot

    async def restart(self):
        """Start a new adapter and client, with only the store in common."""
        await self.stop()
        self.platform = Discord(SETTINGS, self._store, MENU)
        await self.env.restart_bot(self.platform.client)
        await self.start()

    def member(self, name, **traits):
        if name not in self._members:
            user = self.env.create_user(f"user{len(self._members)}", global_name=name)
            self._members[name] = self.guild.add_member(user, **traits)
        return self._members[name]

    def thread(self, **traits):
        self.env.backend.create_thread(self.channel.id, "side table", self.guild.owner.id, **traits)
        return self.channel.threads[-1]

    def messages(self, channel=None):
        """List all that the bot has sent to a channel, ephemeral or not, the oldest first."""
        backend = self.env.backend
        stored = backend.messages.get((channel or self.channel).id, {}).values()
        return [message for message in stored if message.author_id == backend.bot_user.id]

    def requests(self, method, part):
        return [r for r in self.env.http_requests if r.method == method and part in r.path]

    def plain(self, content):
        def shown(match):
            if match["user"]:
                return self.env.backend.get_user(int(match["user"])).global_name
            return match["escaped"] or match["code"] or match["link"] or ""

        return _MARKUP.sub(shown, content)

    async def say(self, name, line, channel=None, *, private=False):
        channel = self._direct(name) if private else channel
        command, *words = line.removeprefix("/").split()
        (entry,) = (entry for entry in MENU if entry.name == command)
        options = typed_options(entry, words, self.member)
        return await self._slash(name, command, options, channel)

    async def write(self, name, text):
        """Send plain text in a direct message, and give the bot's answers that have no picture."""
        earlier = {message.id for message in self.messages(self._direct(name))}
        await self.member(name).send_dm(text)
        # Nothing outside the adapter shows that it has no answer left to send.
        while answers := self.platform._in_progress:
            await asyncio.wait(answers)
        shown = await self.shown(of=name)
        return "\n".join(m.text for m in shown if m.id not in earlier and not m.picture)

    async def upload(self, name, filename, content, channel=None):
        return await self._slash(name, "review", {"file": (filename, content)}, channel)

    async def _slash(self, name, command, options, channel):
        member, channel = self.member(name), channel or self.channel
        if channel.guild:
            result = await member.slash(channel, command, **options)
        else:
            result = await member.user.slash(command, **options)
        assert result.acknowledged
        await self._rest()
        answers = filter(None, [result.response, *result.followups])
        return "\n".join(self.plain(answer.content) for answer in answers)

    async def tap(self, name, label, channel=None, *, private=False):
        channel = self._direct(name) if private else channel
        member = self.member(name)
        for message in reversed(self.messages(channel)):
            for button in buttons(message):
                if button["label"] == label and message.visible_to(member.id):
                    return await self.press(name, message, button["custom_id"])
        raise AssertionError(f"{name} sees no button labelled {label!r}")

    async def press(self, name, message, data):
        """Send a button's data, which simcord's `click` will not do once the button has gone."""
        member = self.member(name)
        in_server = self.env.backend.get_channel(message.channel_id).guild_id
        result = await _component_interaction(
            member if in_server else member.user, message, {"custom_id": data, "component_type": 2}
        )
        assert result.acknowledged
        await self._rest()
        answers = filter(None, [result.response, *result.followups])
        return "\n".join(
            self.plain(answer.content)
            for answer in answers
            if answer.ephemeral and answer.id != message.id and not answer.components
        )

    async def open_board(self, name, board):
        """Press a board's Open board, and give the answer, which only that member may see."""
        message = self.env.backend.get_message(board.channel_id, board.id)
        [data] = (b["custom_id"] for b in buttons(message) if ":open:" in b.get("custom_id", ""))
        await self.press(name, message, data)
        answer = list(self.env.backend.messages[board.channel_id].values())[-1]
        assert answer.is_ephemeral
        return self._as_seen(answer)

    async def board(self, channel=None, *, of=None):
        """Give the newest picture: in a channel, or in the direct messages `of` someone."""
        await self._rest()
        message, _ = self._newest_upload(self._direct(of) if of else channel, picture=True)
        return self._as_seen(message)

    async def shown(self, *, of=None):
        """List the bot's messages in the channel or a direct chat, the oldest first."""
        await self._rest()
        return [self._as_seen(sent) for sent in self.messages(self._direct(of) if of else None)]

    def _as_seen(self, message):
        pictures = [
            each["url"] for each in message.attachments if each["filename"].endswith(".jpg")
        ]
        return Board(
            message.id,
            message.channel_id,
            self.plain(message.content),
            [button["label"] for button in buttons(message)],
            self.env.backend.cdn.get(pictures[0]) if pictures else None,
            {button["label"]: button["url"] for button in buttons(message) if button.get("url")},
        )

    async def last_file(self):
        await self._rest()
        _, attachment = self._newest_upload(None, picture=False)
        return attachment["filename"], self.env.backend.cdn.get(attachment["url"])

    def _newest_upload(self, channel, picture):
        for message in reversed(self.messages(channel)):
            for attachment in message.attachments:
                if attachment["filename"].endswith(".jpg") == picture:
                    return message, attachment
        raise AssertionError(f"no {'picture' if picture else 'file'} has been sent")


@asynccontextmanager
async def hosting(store, run, rest, **changes):
    platform = Discord(Settings(**dict(SETTINGS) | changes), store, MENU)
    # `simcord.run` must end in the task that began it, which a fixture does not.
    env = simcord.Env(platform.client, settle_timeout=30)
    await env.start()
    try:
        place = Venue(env, platform, store, run, rest)
        await env.settle()
        await place.start()
        try:
            yield place
        finally:
            await place.stop()
    finally:
        await env.shutdown()
    env.raise_errors()


def venue(store, **changes):
    return hosting(store, lambda each: serve(store, [each]), lambda: idle(store), **changes)
