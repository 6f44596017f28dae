"""Serve one socket that shows a table: send it each new view, and carry out what its page asks."""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from aiohttp import web
from pydantic_core import to_json

from bot.adapters.touch.access import Refused, Visitor
from bot.adapters.touch.base_connection import BaseConnection, Services
from bot.adapters.touch.messages import (
    ButtonPress,
    HandIn,
    Message,
    Ping,
    Preferences,
    Shown,
    Visibility,
)
from bot.adapters.touch.view_json import answer_json, view_json
from bot.adapters.touch.watching import Snapshot
from bot.base.language import speaking
from bot.chat.buttons import ButtonData, Verb
from bot.chat.intents import Press
from bot.chat.screen import Answer
from bot.rooms.profiles import profile_of
from bot.store.client import Unavailable
from bot.tables import dealer, log, presence
from bot.tables.table import Stage, Table
from bot.ui.touch_view import Onlooker
from core import Seat

_VERBS = {
    *(Verb.ROLL, Verb.ACT, Verb.PANEL, Verb.ASK, Verb.FINISH, Verb.HINT, Verb.COACH),
    *(Verb.CHOOSE, Verb.RESIGN, Verb.DISMISS, Verb.VERDICT, Verb.REMATCH, Verb.NO_TIPS),
    Verb.REVIEW,
}
"""These are the buttons that a touch board has. The rest answer in a chat."""


class Connection(BaseConnection):
    def __init__(
        self,
        services: Services,
        socket: web.WebSocketResponse,
        visitor: Visitor,
        own: Sequence[BaseConnection],
        *,
        visible: bool,
    ) -> None:
        super().__init__(services, socket, visitor, own)
        self.visible = visible
        self._newest: Snapshot | None = None
        self._changed = asyncio.Event()
        self._welcomed = asyncio.Event()
        self._shown: Snapshot | None = None
        """The page was last sent this."""
        self._follows_rematch = not visitor.shared_screen
        """A shared screen lists its games, so it leaves a finished one only on Rematch."""
        self._sent_view = 0
        """This is a hash of the last view's message, which is not sent twice."""
        self._had_tip = False
        """The last view had a tip, which the visitor may since have learnt or switched off."""

    async def note_presence(self) -> None:
        """Record whether the visitor has this table in view, here or on another of their pages."""
        if not self._shown:
            return
        table = self._shown.table
        on_touch = any(each.visible and each.visitor.table == table.id for each in self._own)
        for seat in self._seats(table):
            change = partial(presence.set_presence, table_id=table.id, seat=seat)
            with suppress(Unavailable):  # The next move, or a turn that is not shown, corrects it.
                await self._store.transact(partial(change, on_touch=on_touch))

    def _seats(self, table: Table) -> list[Seat]:
        if self.visitor.shared_screen:
            return [seat for seat in Seat if not table.person(seat).is_bot]
        return [] if (seat := table.seat_of(self.visitor.person)) is None else [seat]

    def _seat(self, table: Table) -> Seat | None:
        """Return the visitor's seat. At a shared screen it is that of the player on turn."""
        seats = self._seats(table)
        return table.game.actor if table.game.actor in seats else next(iter(seats), None)

    async def _keep_showing(self) -> None:
        while True:
            with self._services.watcher.listening(self.visitor.table, self._note):
                rematch = await self._show_until_rematch()
            self.visitor = replace(self.visitor, table=rematch.id)
            self._follows_rematch = not self.visitor.shared_screen
            self._changed.clear()

    def _note(self, snapshot: Snapshot | None) -> None:
        self._newest = snapshot
        self._changed.set()

    async def _show_until_rematch(self) -> Table:
        """Send the newest state whenever the socket can take it, skipping any that it missed."""
        while True:
            await self._changed.wait()
            self._changed.clear()
            if not (snapshot := self._newest):
                raise Refused("no_game")
            if not self.visitor.may_see(snapshot.table):
                raise Refused("private")
            rematch = snapshot.rematch if self._follows_rematch else None
            if rematch and rematch.stage is Stage.PLAYING and self.visitor.may_see(rematch):
                return rematch
            await self._show(snapshot)

    async def _show(self, snapshot: Snapshot) -> None:
        last, self._shown = self._shown, snapshot
        if arriving := not last or last.table.id != snapshot.table.id:
            await self._welcome()
        if not last or (last.table, last.rematch) != (snapshot.table, snapshot.rematch):
            await self._send_view()
        table, clock = snapshot.table, snapshot.clock
        awaited = table.stage is Stage.PLAYING and table.game.actor in self._seats(table)
        unshown = awaited and not snapshot.shown and not dealer.awaits_engine(table)
        times = {"left": clock.left, "delay": clock.delay, "running": clock.running}
        await self._send({"type": "clock", **times, "report": table.turn if unshown else None})
        if arriving and self.visible:
            await self.note_presence()
        self._welcomed.set()

    async def _send_view(self) -> None:
        if self._had_tip:
            self._profile = await profile_of(self._store.reader(), self.visitor.person)
        assert self._shown
        table, rematch = self._shown.table, self._shown.rematch
        onlooker = Onlooker(self._seat(table), self._profile, self.visitor.shared_screen)
        with speaking(self._language):
            view = self._services.make_view(table, rematch, onlooker)
            message = to_json(view_json(table, onlooker, view))
        self._had_tip = view.has_tip
        if hash(message) != self._sent_view:
            self._sent_view = hash(message)
            await self._write(message)

    async def _carry_out(self, message: Message) -> None:
        await self._welcomed.wait()
        assert self._shown
        table = self._shown.table
        match message:
            case HandIn(steps=steps):
                play = ButtonData(Verb.PLAY, message.table, message.turn, log.letters(steps))
                await self._press(table, play, None)
            case ButtonPress():
                if not (data := ButtonData.parse(message.data)) or data.verb not in _VERBS:
                    raise Refused("bad_message")
                await self._press(table, data, message.seat)
                if data.verb == Verb.NO_TIPS:  # It changes no table, so the feed tells nothing.
                    await self._send_view()
            case Shown() if table.game.actor in self._seats(table) and message.turn == table.turn:
                await self._store.transact(lambda tx: presence.note_shown(tx, table.id, table.turn))
            case Visibility():
                self.visible = message.visible
                await self.note_presence()
            case Preferences():
                await self._prefer(message)
                await self._send_view()
            case Ping():
                self._services.watcher.refresh(table.id)

    async def _press(self, table: Table, data: ButtonData, seat: Seat | None) -> None:
        """Carry out a button. A spectator's does nothing, and nor does one of another table."""
        seats, answer = self._seats(table), Answer()
        if data.verb == Verb.REMATCH:  # At a shared screen, one press offers that and accepts it.
            self._follows_rematch = True
            self._services.watcher.refresh(table.id)
        else:
            seats = [
                each for each in seats if each is (seat if seat in seats else self._seat(table))
            ]
        for presser in seats if data.table == table.id else ():
            answer = await self._services.handle(self._intent(table, data, presser))
        await self._send(answer_json(table, answer))

    def _intent(self, table: Table, data: ButtonData, seat: Seat) -> Press:
        """Make the press as if in the chat that shows the seat's board."""
        placement = table.placements[table.viewer(seat)]
        if not self._shown or not (chat := self._shown.chats.get(placement.room)):
            raise Refused("no_game")
        person = table.person(seat) if self.visitor.shared_screen else self.visitor.person
        chat, sender = (
            replace(chat, thread=placement.thread),
            replace(person, language=self._language),
        )
        return Press(secrets.token_hex(12), chat, sender, str(data), on_touch=True)
