"""Answers go out in the background, so that no update waits for another's rate limit."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial

from aiogram.methods import AnswerCallbackQuery, TelegramMethod

from bot.adapters.send_queue import Pacer
from bot.adapters.telegram.api import DELIVERY_ERRORS, Api
from bot.adapters.telegram.captions import TOAST_LIMIT, clip
from bot.adapters.telegram.inline import results
from bot.adapters.telegram.messages import Messages
from bot.adapters.telegram.reading import Arrival
from bot.chat.intents import Chat
from bot.chat.platform import MessageGone, Outage, RateLimited
from bot.chat.screen import Answer, Screen
from bot.store.client import Unavailable

log = logging.getLogger(__name__)

_Delivery = Callable[[], Awaitable[object]]
PAUSES = (0.25, 1.0, 2.0, 4.0)
"""Seconds before each further attempt. After a lost reply, an answer may be shown twice."""
READ_AT_A_GLANCE = 100
"""A toast of more characters would fade before it is read, so it gets an OK button."""
_QUERY_PATIENCE = 5


class Answers:
    def __init__(self, api: Api, pacer: Pacer, messages: Messages, backlog: int) -> None:
        self._api = api
        self._pacer = pacer
        self._messages = messages
        self._backlog = backlog
        self._waiting: dict[str, deque[_Delivery]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def send(self, arrival: Arrival, answer: Answer) -> None:
        chat, message, screen = arrival.chat, arrival.message, answer.screen
        if arrival.inline_query:
            self._start(self._settle(results(arrival.inline_query, answer)))
            return
        if arrival.query:
            words = clip(answer.toast or answer.echo, TOAST_LIMIT) or None
            stays = len(answer.toast) > READ_AT_A_GLANCE or None
            toast = AnswerCallbackQuery(
                callback_query_id=arrival.query, text=words, show_alert=stays
            )
            self._start(self._settle(toast))
        elif chat and answer.toast:
            reply = Screen((answer.toast,))
            self._queue(chat, partial(self._messages.post, chat, reply, reply_to=message))
        if chat and screen:
            if answer.replaces and arrival.query:
                self._queue(chat, partial(self._replace, chat, str(message), screen))
            else:
                self._queue(chat, partial(self._messages.post, chat, screen))

    async def drain(self, seconds: float) -> None:
        """Send what can be sent in the time, and give up the rest."""
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=seconds)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _settle(self, reply: TelegramMethod[bool]) -> None:
        """Answering a query costs nothing, so it waits in no line."""
        try:
            await _persist(partial(self._api.call, reply, _QUERY_PATIENCE))
        except DELIVERY_ERRORS as error:
            log.debug("A query went unanswered: %s", error)

    def _queue(self, chat: Chat, delivery: _Delivery) -> None:
        if chat.id not in self._waiting:
            self._waiting[chat.id] = deque()
            self._start(self._work_through(chat))
        if len(self._waiting[chat.id]) < self._backlog:
            self._waiting[chat.id].append(delivery)
        else:
            log.debug("Dropped an answer to chat %s, which has too many waiting", chat.id)

    async def _work_through(self, chat: Chat) -> None:
        """Only one answer stands in the chat's line, so a flood of them cannot starve a board."""
        waiting = self._waiting[chat.id]
        try:
            while waiting:
                try:
                    await _persist(partial(self._deliver, chat, waiting[0]))
                except (*DELIVERY_ERRORS, Unavailable) as error:
                    log.warning("Could not answer in chat %s: %s", chat.id, error)
                except Exception:
                    log.exception("Could not answer in chat %s", chat.id)
                waiting.popleft()
        finally:
            del self._waiting[chat.id]

    async def _deliver(self, chat: Chat, delivery: _Delivery) -> None:
        async with self._pacer.slot(chat):
            await delivery()

    async def _replace(self, chat: Chat, message: str, screen: Screen) -> None:
        with suppress(MessageGone):
            await self._messages.edit(chat, message, screen)
            return
        await self._messages.post(chat, screen)


async def _persist(delivery: _Delivery) -> None:
    for pause in PAUSES:
        try:
            await delivery()
            return
        except RateLimited as held:
            await asyncio.sleep(held.seconds)
        except (Outage, Unavailable):
            await asyncio.sleep(pause)
    await delivery()
