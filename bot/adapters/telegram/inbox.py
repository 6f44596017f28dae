"""Take an update to its commit and its answer, whether it came by polling or by webhook."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable
from weakref import WeakValueDictionary

from pydantic import ValidationError

from bot.adapters.telegram.answers import AnswerSender
from bot.adapters.telegram.incoming import ParsedUpdate
from bot.adapters.telegram.updates import Update
from bot.chat.intents import Intent
from bot.chat.platform import Handler
from bot.chat.screen import Answer

log = logging.getLogger(__name__)

ORDER_WAIT = 0.5
"""A chat's updates are handled in order, unless one takes more seconds than this."""
FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 2.0
_Parser = Callable[[Update], ParsedUpdate | None]
Handling = asyncio.Task[bool]
"""This task handles one update, and returns whether the update may be confirmed."""
_SAME_EVENT = 10.0
"""Two greetings within this many seconds are taken for one event."""


class Inbox:
    def __init__(
        self, parse: _Parser, answers: AnswerSender, handle: Handler, *, retries: bool
    ) -> None:
        """With `retries`, what Redis could not save is tried again here, and not by Telegram."""
        self._parse = parse
        self._answers = answers
        self._handle = handle
        self._retries = retries
        self._greeted: dict[str, tuple[float, int | None]] = {}
        """By chat, this holds when it was greeted, and for which message."""
        self._newest: WeakValueDictionary[str, Handling] = WeakValueDictionary()
        self._newest_retryable: WeakValueDictionary[str, Handling] = WeakValueDictionary()
        self._unsaved: Counter[str] = Counter()

    def begin(self, update: object) -> Handling | None:
        """Start handling an update. Give None if there is nothing to wait for."""
        try:
            parsed = self._parse(Update.model_validate(update))
        except (ValidationError, UnicodeError):
            log.warning("Skipped an update from Telegram that cannot be read")
            return None
        if parsed is None or self._is_second_greeting(parsed):
            return None
        if parsed.refusal or parsed.chat is None:
            self._answers.send(parsed, Answer(parsed.refusal))
            return None
        chat = parsed.chat.id
        earlier = self._newest.get(chat), self._newest_retryable.get(chat)
        self._newest[chat] = task = asyncio.create_task(self._process(parsed, chat, *earlier))
        if parsed.retryable:
            self._newest_retryable[chat] = task
        return task

    async def _process(
        self, parsed: ParsedUpdate, chat: str, after: Handling | None, retryable: Handling | None
    ) -> bool:
        if after and not after.done():
            await asyncio.wait([after], timeout=ORDER_WAIT)
        if parsed.retryable and retryable and chat in self._unsaved:
            await asyncio.wait([retryable])
        for intent in parsed.intents:
            answer = await self._handle(intent)
            if answer.unsaved and parsed.retryable:
                if not self._retries:
                    return False
                answer = await self._retry_until_saved(intent, chat, retryable)
            self._answers.send(parsed, answer)
        return True

    async def _retry_until_saved(self, intent: Intent, chat: str, after: Handling | None) -> Answer:
        """Retry once the update before is done, so that a chat's updates are saved in order."""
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

    def _is_second_greeting(self, parsed: ParsedUpdate) -> bool:
        """Detect the /start that a `startgroup` link sends just after it has added us to a group.

        When the two updates go to different processes, the group is greeted twice.
        """
        if not parsed.greets or not parsed.chat:
            return False
        now = time.monotonic()
        recent = self._greeted.items()
        self._greeted = {chat: at for chat, at in recent if now - at[0] < _SAME_EVENT}
        # Being let back in has no message, and always counts: it brings the boards up to date.
        greeted = self._greeted.get(parsed.chat.id)
        # The same message comes again if it could not be saved.
        if parsed.message and greeted and greeted[1] != parsed.message:
            return True
        self._greeted[parsed.chat.id] = now, parsed.message
        return False
