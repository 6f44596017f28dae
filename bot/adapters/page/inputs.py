"""Hand the page's forms to the app as intents, and say where each answer leads."""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from aiohttp import web

from bot.adapters.page import views
from bot.adapters.page.forms import (
    CHAT,
    CommandForm,
    PlayForm,
    PressForm,
    UploadForm,
    mention,
    person,
)
from bot.adapters.page.games import Games, acting_at, people_at
from bot.adapters.page.transcript import TranscriptStore
from bot.base.language import _
from bot.chat.buttons import ButtonData
from bot.chat.intents import Attachment, Command, Person, Press
from bot.chat.menu import MenuEntry
from bot.chat.platform import Handler, MessageGone
from bot.tables import log

_BY_THE_PLAYER_ON_TURN = {"move", "hint"}
_ABOUT_THE_GAME_IN_VIEW = {*_BY_THE_PLAYER_ON_TURN, "board", "export", "resign", "review"}
"""Any other command is the sender's own, whoever plays the game that is in view."""


class Inputs:
    def __init__(
        self, messages: TranscriptStore, games: Games, handle: Handler, menu: Sequence[MenuEntry]
    ) -> None:
        self._messages = messages
        self._games = games
        self._handle = handle
        self._menu = {entry.name: entry for entry in menu}

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/commands", self._command),
            web.post("/presses", self._press),
            web.post("/plays", self._play),
            web.post("/uploads", self._upload),
        ]

    async def _command(self, request: web.Request) -> web.Response:
        form = await CommandForm.read(request)
        name, sender, reply_to = form.name.lower(), person(form.sender), ""
        if name not in self._menu:
            refusal = _("There is no /{name}. The menu lists the commands.")
            raise web.HTTPBadRequest(text=refusal.format(name=name))
        if name in _ABOUT_THE_GAME_IN_VIEW and (table := await self._games.find(form.table)):
            sender = acting_at(table, sender, on_turn=name in _BY_THE_PLAYER_ON_TURN)
            reply_to = await self._games.message_of(table)
        named, words = await self._named(self._menu[name], form)
        return await self._reply(Command(_new_id(), CHAT, sender, name, words, named, reply_to))

    async def _named(self, entry: MenuEntry, form: CommandForm) -> tuple[Person | None, str]:
        """Return whom a command names, and its other words. A bare challenge is to the friend."""
        if not any(option.kind == "person" for option in entry.options):
            return None, form.words
        friend = person(form.friend) if form.friend else None
        known = [person(form.sender), *filter(None, [friend])]
        for table in [*await self._games.live(), *await self._games.finished(known)]:
            known += people_at(table)
        named, words = mention(form.words, known)
        return named or (friend if entry.name == "play" else None), words

    async def _press(self, request: web.Request) -> web.Response:
        form = await PressForm.read(request)
        sender = person(form.sender)
        if table := await self._games.find(form.table):
            sender = acting_at(table, sender, on_turn=False) if table.log else sender
        return await self._reply(Press(_new_id(), CHAT, sender, form.data), form.message)

    async def _play(self, request: web.Request) -> web.Response:
        """Take a play that was made by hand on a lesson's or a puzzle's board."""
        form = await PlayForm.read(request)
        message = (await self._messages.transcript()).find(form.message)
        if not message or not message.exercise:
            raise web.HTTPNotFound(text=_("That position is no longer open. Ask for it again."))
        data = message.exercise.data + log.letters(form.steps)
        return await self._reply(Press(_new_id(), CHAT, person(form.sender), data), form.message)

    async def _upload(self, request: web.Request) -> web.Response:
        form = await UploadForm.read(request)

        async def read() -> bytes:
            return form.content

        file = Attachment(len(form.content), read)
        return await self._reply(Command(_new_id(), CHAT, person(form.sender), "review", file=file))

    async def _reply(self, intent: Command | Press, pressed: str = "") -> web.Response:
        data = ButtonData.parse(intent.data) if isinstance(intent, Press) else None
        before = None if data and data.is_a_move else await self._games.postings()
        answer = await self._handle(intent)
        asker = None if answer.forgotten else intent.sender
        message = None
        if answer.screen and answer.replaces:
            with suppress(MessageGone):
                message = await self._messages.replace(pressed, answer.screen, asker)
        if answer.screen and not message:
            message = await self._messages.add(answer.screen, posted=False, asker=asker)
        return web.json_response(
            {
                "toast": answer.toast,
                "message": message and views.message(message),
                "game": "" if before is None else await self._games.asked_for(before, data),
                "played": before is None or answer.played,
                "forgotten": intent.sender.name if answer.forgotten else "",
            }
        )


def _new_id() -> str:
    return secrets.token_hex(12)
