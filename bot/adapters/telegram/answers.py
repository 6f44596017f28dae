"""Send answers in the background, so that no update waits for another's rate limit."""

import asyncio
import logging
import re
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial

from aiogram import types
from aiogram.methods import AnswerCallbackQuery, AnswerInlineQuery, TelegramMethod

from bot.adapters.send_queue import SendQueue
from bot.adapters.telegram.api import DELIVERY_ERRORS, Api
from bot.adapters.telegram.captions import TEXT_LIMIT, TOAST_LIMIT, caption, keyboard
from bot.adapters.telegram.incoming import ParsedUpdate
from bot.adapters.telegram.messages import MessageSender
from bot.adapters.telegram.privacy_mode import addressed, with_note
from bot.base.language import _, speaking
from bot.chat.intents import Chat, Command
from bot.chat.platform import MessageGone, Outage, RateLimited
from bot.chat.screen import Answer, Screen
from bot.chat.text import Text, clipped
from bot.store.client import Unavailable

log = logging.getLogger(__name__)

_Delivery = Callable[[], Awaitable[object]]
PAUSES = (0.25, 1.0, 2.0, 4.0)
"""Further attempts come after these seconds. After a lost reply, an answer may show twice."""
LONGEST_FADING_TOAST = 100
"""A toast of more characters gets an OK button, since it would fade before it is read."""
_QUERY_TIMEOUT = 5
_LONGEST_LABEL = 64


class AnswerSender:
    def __init__(
        self, api: Api, send_queue: SendQueue, messages: MessageSender, backlog: int
    ) -> None:
        self._api = api
        self._send_queue = send_queue
        self._messages = messages
        self._backlog = backlog
        self._waiting: dict[tuple[str, str], deque[_Delivery]] = {}
        """This is keyed by the chat's id and the owner whom it answers."""
        self._last_told: tuple[str, str, Answer] | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    def send(self, parsed: ParsedUpdate, answer: Answer) -> None:
        chat, message, screen = parsed.chat, parsed.message, answer.screen
        if parsed.inline_query:
            self._start(self._answer_query(_inline_results(parsed.inline_query, answer)))
            return
        if parsed.query and answer.link:
            # With any text beside it, the apps would show that and not open the link.
            opening = AnswerCallbackQuery(callback_query_id=parsed.query, url=answer.link)
            self._start(self._answer_query(opening))
            return
        if chat and self._is_needless(parsed, chat, answer):
            return
        if parsed.query:
            text: Text = (answer.toast or answer.echo,)
            if chat:
                text = addressed(text, chat, self._api.me, TOAST_LIMIT)
            words = caption(text, TOAST_LIMIT)[0] or None
            stays = len(answer.toast) > LONGEST_FADING_TOAST or None
            toast = AnswerCallbackQuery(
                callback_query_id=parsed.query, text=words, show_alert=stays
            )
            self._start(self._answer_query(toast))
        elif chat and answer.toast:
            reply = Screen((answer.toast,))
            self._queue(
                chat, parsed.owner, partial(self._messages.post, chat, reply, reply_to=message)
            )
        if chat and screen:
            if parsed.starts_in_group:
                screen = with_note(screen, self._api.me)
            if answer.replaces and parsed.query:
                self._queue(chat, parsed.owner, partial(self._replace, chat, str(message), screen))
            else:
                self._queue(chat, parsed.owner, partial(self._messages.post, chat, screen))

    def _is_needless(self, parsed: ParsedUpdate, chat: Chat, answer: Answer) -> bool:
        """Count a request. One who floods a group is not told the same thing again and again."""
        if parsed.query and not answer.screen:
            return False
        is_a_command = any(isinstance(intent, Command) for intent in parsed.intents)
        if answer.played or not parsed.owner or not (is_a_command or answer.toast or answer.screen):
            return False
        floods = self._send_queue.note_request(chat, parsed.owner)
        told, self._last_told = self._last_told, (chat.id, parsed.owner, answer)
        return floods and not parsed.query and told == self._last_told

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

    async def _answer_query(self, reply: TelegramMethod[bool]) -> None:
        """Answer a press or an inline query at once, since that counts against no rate limit."""
        try:
            await _with_retries(partial(self._api.call, reply, _QUERY_TIMEOUT))
        except DELIVERY_ERRORS as error:
            log.debug("A query went unanswered: %s", error)

    def _queue(self, chat: Chat, owner: str, delivery: _Delivery) -> None:
        if (key := (chat.id, owner)) not in self._waiting:
            self._waiting[key] = deque()
            self._start(self._send_waiting(chat, owner))
        if len(self._waiting[key]) < self._backlog:
            self._waiting[key].append(delivery)
        else:
            log.debug("Dropped an answer to chat %s, whose sender has too many waiting", chat.id)

    async def _send_waiting(self, chat: Chat, owner: str) -> None:
        """Send one person's answers in order. Those of others do not wait behind them."""
        waiting = self._waiting[chat.id, owner]
        try:
            while waiting:
                try:
                    await _with_retries(partial(self._deliver, chat, owner, waiting[0]))
                except (*DELIVERY_ERRORS, Unavailable) as error:
                    log.warning("Could not answer in chat %s: %s", chat.id, error)
                except Exception:
                    log.exception("Could not answer in chat %s", chat.id)
                waiting.popleft()
        finally:
            del self._waiting[chat.id, owner]

    async def _deliver(self, chat: Chat, owner: str, delivery: _Delivery) -> None:
        async with self._send_queue.slot(chat, owner=owner):
            await delivery()

    async def _replace(self, chat: Chat, message: str, screen: Screen) -> None:
        with suppress(MessageGone):
            await self._messages.edit(chat, message, screen)
            return
        await self._messages.post(chat, screen)


async def _with_retries(delivery: _Delivery) -> None:
    for pause in PAUSES:
        try:
            await delivery()
            return
        except RateLimited as limited:
            await asyncio.sleep(limited.seconds)
        except (Outage, Unavailable):
            await asyncio.sleep(pause)
    await delivery()


def _inline_results(query: str, answer: Answer) -> AnswerInlineQuery:
    """Answer an inline query with one invitation card, or with the reason why there is none."""
    reply = AnswerInlineQuery(inline_query_id=query, results=[], is_personal=True, cache_time=0)
    screen = answer.screen
    if screen and _is_card(screen):
        with speaking(screen.language):
            reply.results = [_article(screen)]
            # We cannot write first to someone who has never opened our chat.
            reply.button = _button(_("Your board will be in our chat"), "games")
    elif reason := answer.toast or (screen and caption(screen.caption, TEXT_LIMIT)[0]):
        reply.button = _button(reason, "help")
    return reply


def _is_card(screen: Screen) -> bool:
    """Say whether all buttons are links. A press on an inline message would not name its chat."""
    return bool(screen.buttons) and all(button.url for row in screen.buttons for button in row)


def _article(screen: Screen) -> types.InlineQueryResultArticle:
    words, entities = caption(screen.caption, TEXT_LIMIT)
    terms = words.partition("\n")[2].partition("\n")[0]
    return types.InlineQueryResultArticle(
        id="invitation",
        title=_("Invite to a game"),
        description=terms or None,
        input_message_content=types.InputTextMessageContent(
            message_text=words,
            entities=entities or None,
            link_preview_options=types.LinkPreviewOptions(is_disabled=True),
        ),
        reply_markup=keyboard(screen.buttons),
    )


def _button(words: str, payload: str) -> types.InlineQueryResultsButton:
    return types.InlineQueryResultsButton(text=_label(words), start_parameter=payload)


def _label(words: str) -> str:
    """Shorten the words to the whole sentences that fit, or else to the whole words."""
    label = clipped(words, _LONGEST_LABEL)
    if label == " ".join(words.split()):
        return label
    if sentences := re.match(r".*[.!?](?= )", label):
        return sentences[0]
    return re.sub(r"[ ,:;]+\S*$", "…", label)
