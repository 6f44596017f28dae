"""Carry out every intent in one transaction: load, let a feature decide, commit and answer."""

import logging
import re
from dataclasses import replace
from typing import NamedTuple

from bot.app import edited_commands, flood_control
from bot.app.features import BUTTONS, COMMANDS, FEATURES, HOOKS, MENU, TABLE_COMMANDS
from bot.base.language import _, mark, sentence, speaking
from bot.base.metrics import INTENT_SECONDS, INTENTS
from bot.base.time import DAY, HOUR
from bot.chat.buttons import BROKEN, ButtonData, Verb
from bot.chat.intents import Command, Intent, Membership, Migration, Press, Reply
from bot.chat.platform import Platform
from bot.chat.screen import Answer, Refusal
from bot.delivery import stale_messages
from bot.rooms.profiles import PROFILE, profile_of
from bot.rooms.rooms import close_room, known_room, room_for, room_key, room_of
from bot.store.client import Unavailable
from bot.store.records import Kind, NewerData, fingerprint
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables import presence
from bot.tables.hooks import tell_presence
from bot.tables.storage import follow_migration
from bot.tables.table import TABLE
from bot.ui import guide
from bot.ui.aliases import command_in
from bot.ui.context import RequestContext
from bot.ui.parse_terms import UnknownWord
from core import NardyError

logger = logging.getLogger(__name__)

_SEEN = Kind("seen", bool)
_DOUBLE_TAP = 2
"""For this many seconds, the same menu button does not start a second game."""
_APOLOGIES = {
    "unavailable": mark("I can't save anything just now. Your game is safe: try again soon."),
    "newer": mark("A newer version of me saved that. It is safe, but my host must upgrade me."),
    "fault": mark("Something went wrong on my side. Your game is safe: try again."),
}


class IdempotencyKeys(NamedTuple):
    """These keys are stored with an intent's changes, so that a repeat changes nothing."""

    delivery: str = ""
    """A platform delivers an update again if we die before confirming it."""
    double_tap: str = ""


async def handle(store: Store, platform: Platform, intent: Intent) -> Answer:
    kind, outcome = type(intent).__name__.lower(), "done"
    try:
        with INTENT_SECONDS.labels(platform.name).time():
            return await _handle(store, platform, intent)
    except flood_control.TooFast as too_fast:
        outcome = "too_fast"
        return Answer(str(too_fast))
    except (Unavailable, NewerData) as error:
        outcome = "newer" if isinstance(error, NewerData) else "unavailable"
        logger.warning("Could not handle a %s: %s", kind, error)
    except Exception:
        outcome = "fault"
        logger.exception("Could not handle a %s", kind)
    finally:
        INTENTS.labels(platform.name, kind, outcome).inc()
    if isinstance(intent, Membership | Migration):
        return Answer(unsaved=outcome == "unavailable")
    with speaking(intent.sender.language):
        return Answer(_(_APOLOGIES[outcome]), unsaved=outcome == "unavailable")


async def _handle(store: Store, platform: Platform, intent: Intent) -> Answer:
    match intent:
        case Migration(chat, new_id):
            await store.transact(lambda tx: follow_migration(store, tx, chat, new_id))
        case Membership():
            await store.transact(lambda tx: _note_membership(store, tx, intent))
        case _:
            data = _button_data(intent)
            await flood_control.admit(store, platform, intent, data)
            answer = await store.transact(lambda tx: _decide(store, tx, platform, intent, data))
            await flood_control.count_unless_played(store, intent, data, answer)
            return answer
    return Answer()


async def _note_membership(store: Store, tx: Transaction, change: Membership) -> None:
    if change.chat.private:
        await close_room(tx, change.chat)
    if room := await (known_room if change.chat.private else room_of)(tx, change.chat):
        await tell_presence(HOOKS, store, tx, room, change.person, present=change.present)


def _button_data(intent: flood_control.UserIntent) -> ButtonData | None:
    """Return what a pressed button says, if it is one of ours."""
    data = ButtonData.parse(intent.data) if isinstance(intent, Press) else None
    return data if data and (data.verb in BUTTONS or data.verb == Verb.COMMAND) else None


async def _decide(
    store: Store,
    tx: Transaction,
    platform: Platform,
    intent: flood_control.UserIntent,
    data: ButtonData | None,
) -> Answer:
    chat, sender, keys = intent.chat, intent.sender, _idempotency_keys(intent, data)
    known_by = list(filter(None, keys))
    table = [TABLE.key(data.table)] if data and data.table else []
    await tx.fetch(room_key(chat), PROFILE.key(sender.id), *table, *map(_SEEN.key, known_by))
    if any([await tx.get(_SEEN, each) for each in known_by]):
        return Answer()
    profile, on_touch = await profile_of(tx, sender), isinstance(intent, Press) and intent.on_touch
    inline = isinstance(intent, Command) and intent.inline
    # A touch board has its viewer's language, which is no sign of what the chat should speak.
    room = await (room_of(tx, chat) if on_touch else room_for(tx, chat, sender, inline=inline))
    declared = MENU, TABLE_COMMANDS, HOOKS
    request = RequestContext(
        store, tx, platform, intent.id, chat, sender, profile, room, *declared, on_touch
    )
    with speaking(sender.language if on_touch else room.speaks):
        answer = await _themed(request, await _answer(request, intent, data))
    if keys.delivery and tx.changes:
        tx.put(_SEEN, keys.delivery, True, HOUR if data else DAY)
    if keys.double_tap and tx.schedules:
        tx.put(_SEEN, keys.double_tap, True, _DOUBLE_TAP)
    return answer


def _idempotency_keys(intent: flood_control.UserIntent, data: ButtonData | None) -> IdempotencyKeys:
    def hashed(text: str) -> str:
        # A key may hold a person's id, and /forget could not find it here.
        return fingerprint(f"{intent.chat.platform}:{intent.chat.id}:{text}", 24)

    if data and data.is_a_move:
        return IdempotencyKeys()  # The table detects a repeated move, which spares a key.
    if data and data.is_a_command:
        return IdempotencyKeys(hashed(intent.id), hashed(f"{intent.sender.id}:{data.detail}"))
    return IdempotencyKeys(hashed(intent.id))


async def _answer(
    request: RequestContext, intent: flood_control.UserIntent, data: ButtonData | None
) -> Answer:
    try:
        if not data or data.is_a_command:
            await tell_presence(
                HOOKS, request.store, request.tx, request.room, request.sender, present=True
            )
        if isinstance(intent, Command):
            return await edited_commands.obey_once(request, intent, _command)
        if isinstance(intent, Reply):
            return await _reply(request, intent)
        if not data:
            raise Refusal(_(BROKEN))
        return await _press(request, data)
    except Refusal as refusal:
        answer = Answer(str(refusal))
    except NardyError as error:
        answer = Answer(sentence(error))
    except UnknownWord as word:
        typed = word.as_in("" if isinstance(intent, Press) else intent.words)
        answer = Answer(screen=guide.known_words(typed, word.kinds), private=True)
    request.tx.abandon()
    if isinstance(intent, Press) and not intent.on_touch and data and data.table:
        await presence.return_to_chat(request.tx, data.table, request.sender)
        if intent.message and data.is_a_move:
            await stale_messages.delete_if_stale(request, data, intent.message)
    return answer


async def _command(request: RequestContext, command: Command) -> Answer:
    name, _space, words = command.words.replace("_", " ").partition(" ")
    linked = COMMANDS.get(name) if command.name == "start" else None
    if linked and linked.linkable and re.fullmatch(linked.link_words, words):
        command = replace(command, name=name, words=words)
    if command.name not in COMMANDS:
        meant = (entry.name for entry in MENU if command.name in entry.names)
        command = replace(command, name=next(meant, command.name))
    answer = await COMMANDS.get(command.name, COMMANDS["help"]).run(request, command)
    return replace(answer, toast=answer.toast or guide.left_out(_unread_words(command)))


def _unread_words(command: Command) -> str:
    read = COMMANDS[command.name].words if command.name in COMMANDS else None
    words = command.words.strip()
    return "" if read is None or command.pressed or words.lower() in read else words


async def _reply(request: RequestContext, reply: Reply) -> Answer:
    if reply.chat.private and (name := command_in(reply.words)):
        typed = Command(reply.id, reply.chat, reply.sender, name, reply_to=reply.reply_to)
        return await _command(request, typed)
    for feature in FEATURES:
        if feature.reply and (answer := await feature.reply(request, reply)):
            return answer
    return Answer()


async def _press(request: RequestContext, data: ButtonData) -> Answer:
    if data.verb in BUTTONS:
        return await BUTTONS[data.verb](request, data)
    name, _space, words = data.detail.partition(" ")
    if name not in COMMANDS:
        raise Refusal(_(BROKEN))
    pressed = Command(request.id, request.chat, request.sender, name, words, pressed=True)
    answer = await _command(request, pressed)
    return replace(answer, replaces=True) if data.turn else answer


async def _themed(request: RequestContext, answer: Answer) -> Answer:
    if not answer.screen or not answer.screen.scene:
        return answer
    personal = answer.private or request.chat.private
    theme = personal and (await profile_of(request.tx, request.sender)).theme
    return replace(answer, screen=answer.screen.themed(theme or request.room.defaults.theme))
