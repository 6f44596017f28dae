"""From an update to its commit and its answer, however the update came."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from weakref import WeakValueDictionary

from pydantic import ValidationError

from bot.adapters.telegram.answers import Answers
from bot.adapters.telegram.greetings import Greetings
from bot.adapters.telegram.reading import Arrival
from bot.adapters.telegram.updates import Update
from bot.chat.intents import Intent
from bot.chat.platform import Handler
from bot.chat.screen import Answer

log = logging.getLogger(__name__)

ORDER_WAIT = 0.5
"""A chat's updates are handled in order, unless one takes more seconds than this."""
FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 2.0

Handling = asyncio.Task[bool]
"""Ends with whether the update may be confirmed."""


class Inbox:
    def __init__(
        self,
        read: Callable[[Update], Arrival | None],
        answers: Answers,
        handle: Handler,
        *,
        insists: bool,
    ) -> None:
        """With `insists`, what Redis could not save is handed in again here, not by Telegram."""
        self._read = read
        self._answers = answers
        self._handle = handle
        self._insists = insists
        self._greetings = Greetings()
        self._newest: WeakValueDictionary[str, Handling] = WeakValueDictionary()
        self._newest_lasting: WeakValueDictionary[str, Handling] = WeakValueDictionary()
        self._unsaved: Counter[str] = Counter()

    def begin(self, update: object) -> Handling | None:
        """None if there is nothing to wait for."""
        try:
            arrival = self._read(Update.model_validate(update))
        except (ValidationError, UnicodeError):
            log.warning("Skipped an update from Telegram that cannot be read")
            return None
        if arrival is None or self._greetings.is_repeat(arrival):
            return None
        if arrival.refusal or arrival.chat is None:
            self._answers.send(arrival, Answer(arrival.refusal))
            return None
        chat = arrival.chat.id
        work = self._work(arrival, chat, self._newest.get(chat), self._newest_lasting.get(chat))
        self._newest[chat] = task = asyncio.create_task(work)
        if arrival.lasts:
            self._newest_lasting[chat] = task
        return task

    async def _work(
        self, arrival: Arrival, chat: str, after: Handling | None, lasting: Handling | None
    ) -> bool:
        if after and not after.done():
            await asyncio.wait([after], timeout=ORDER_WAIT)
        if arrival.lasts and lasting and chat in self._unsaved:
            await asyncio.wait([lasting])
        for intent in arrival.intents:
            answer = await self._handle(intent)
            if answer.unsaved and arrival.lasts:
                if not self._insists:
                    return False
                answer = await self._insist(intent, chat, lasting)
            self._answers.send(arrival, answer)
        return True

    async def _insist(self, intent: Intent, chat: str, after: Handling | None) -> Answer:
        """A chat's updates are saved in the order in which they came."""
        self._unsaved[chat] += 1
        try:
            if after:
                await asyncio.wait([after])
            pause = FIRST_PAUSE
            while (answer := await self._handle(intent)).unsaved:
                await asyncio.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)
            return answer
        finally:
            self._unsaved -= Counter([chat])
