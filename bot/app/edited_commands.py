"""Obey a message's command once, however often the message is edited."""

from collections.abc import Awaitable, Callable

from bot.base.language import _
from bot.base.time import DAY, HOUR
from bot.chat.intents import Command
from bot.chat.screen import Answer
from bot.store.records import Kind, fingerprint
from bot.ui.context import RequestContext

_OBEYED = Kind("obeyed", str)
"""This is a hash of the words with which a message's command was carried out."""
_KEPT_FOR = DAY + HOUR
"""An edit counts for an hour, and may then wait for a day to be delivered."""


async def obey_once(
    request: RequestContext,
    command: Command,
    run: Callable[[RequestContext, Command], Awaitable[Answer]],
) -> Answer:
    """Run a command, unless its message has had it run before. A refused one may be mended."""
    if not command.message:
        return await run(request, command)
    chat = command.chat
    # Hashed, since /forget could not find a private chat's id here.
    key = fingerprint(f"{chat.platform}:{chat.id}:{command.message}:{command.name}", 24)
    words = fingerprint(f"{command.words} {command.named}", 8)
    if command.edited and (before := await request.tx.get(_OBEYED, key)):
        done = _("I had done that before you edited it. Send it as a new message to do it again.")
        return Answer("" if before == words else done)
    answer = await run(request, command)
    request.tx.put(_OBEYED, key, words, _KEPT_FOR)
    return answer
