"""The one way in: load, decide, commit, answer."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.adapters.platform import Platform
from bot.club import dice, seasons, stats, top
from bot.club.members import note_presence
from bot.club.rooms import ROOM, room_of
from bot.history import browsing
from bot.language import sentence, speaking
from bot.learn import course, puzzles, rules
from bot.play import (
    challenges,
    coaching,
    exporting,
    levels,
    resigning,
    room_commands,
    table_commands,
    turns,
)
from bot.play.intents import Command, Intent, Membership, Migration, Press, Reply
from bot.play.refusal import Refusal
from bot.play.table import TABLE, Table
from bot.play.tables import follow_migration
from bot.play.taps import Tap, Verb
from bot.play.terms import DAY
from bot.play.visit import Visit
from bot.play.words import UnknownWord
from bot.review import asking
from bot.review.study import STUDY
from bot.screens import guide
from bot.screens.screen import Answer
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction
from core import NardyError

logger = logging.getLogger(__name__)

_COMMANDS: dict[str, Callable[[Visit, Command], Awaitable[Answer]]] = {
    "play": challenges.play,
    "bot": challenges.play_the_bot,
    "move": table_commands.move,
    "board": table_commands.board,
    "resign": table_commands.resign,
    "export": table_commands.export,
    "review": table_commands.review,
    "hint": table_commands.hint,
    "level": levels.choose,
    "top": top.top,
    "stats": stats.stats,
    "season": seasons.season,
    "dice": dice.dice,
    "history": browsing.history,
    "learn": course.learn,
    "rules": rules.rules,
    "puzzle": puzzles.puzzle,
    "settings": room_commands.settings,
    "help": room_commands.show_help,
    "start": room_commands.start,
}
_AT_A_TABLE: dict[Verb, Callable[[Visit, Tap, Table], Awaitable[Answer]]] = {
    Verb.ACCEPT: challenges.accept,
    Verb.DECLINE: challenges.decline,
    Verb.CANCEL: challenges.cancel,
    Verb.AMEND: challenges.amend,
    Verb.REMATCH: challenges.rematch,
    Verb.DRAFT: turns.draft,
    Verb.ROLL: turns.roll,
    Verb.ACT: turns.act,
    Verb.PANEL: turns.show_panel,
    Verb.ASK: turns.ask_to_double,
    Verb.FINISH: turns.finish,
    Verb.HINT: coaching.press_hint,
    Verb.COACH: coaching.answer_coach,
    Verb.REVIEW: asking.press,
    Verb.RESIGN: resigning.resign,
    Verb.DISMISS: resigning.keep_playing,
    Verb.VERDICT: resigning.answer_offer,
    Verb.EXPORT: exporting.press,
    Verb.CHOOSE: table_commands.choose,
}
_SEEN = Kind("seen", bool, version=1)
_DOUBLE_TAP = 2
"""Seconds within which the same menu button does not start a second game."""


async def handle(store: Store, platform: Platform, intent: Intent) -> Answer:
    with speaking(getattr(getattr(intent, "sender", None), "language", "")):
        return await _handle(store, platform, intent)


async def _handle(store: Store, platform: Platform, intent: Intent) -> Answer:
    try:
        return await store.transact(lambda tx: _decide(store, tx, platform, intent))
    except Refusal as refusal:
        return Answer(str(refusal))
    except NardyError as error:
        return Answer(sentence(error))
    except UnknownWord as word:
        return Answer(screen=guide.known_words(str(word)), private=True)
    except Exception:
        logger.exception("Could not handle a %s", type(intent).__name__.lower())
        return Answer("Something went wrong on my side. Your game is safe: please try again.")


async def _decide(store: Store, tx: Transaction, platform: Platform, intent: Intent) -> Answer:
    match intent:
        case Migration(chat, new_id):
            await follow_migration(store, tx, chat, new_id)
        case Membership(chat, person, present):
            await note_presence(tx, await room_of(tx, chat), person, present)
        case _:
            visit = Visit(store, tx, platform, intent.id, intent.chat, intent.sender)
            if isinstance(intent, Press):
                return await _press(visit, Tap.parse(intent.data))
            # A platform delivers an update again if we die before confirming it.
            return await _once(visit, intent, intent.id, DAY)
    return Answer()


async def _press(visit: Visit, tap: Tap) -> Answer:
    if tap.verb is Verb.DEFAULTS:
        return await room_commands.press_setting(visit, tap)
    if tap.verb is Verb.COMMAND:
        name, _, words = tap.detail.partition(" ")
        command = Command(visit.id, visit.chat, visit.sender, name, words, pressed=True)
        if tap.turn:
            answer = await _COMMANDS.get(name, room_commands.show_help)(visit, command)
            return replace(answer, replaces=True)
        return await _once(visit, command, f"{visit.sender.id}:{tap.detail}", _DOUBLE_TAP)
    if tap.verb is Verb.PAGE:
        study = await visit.tx.get(STUDY, tap.table)
        if not study or not await _is_here(visit, study.room):
            raise Refusal("That review is no longer kept. Ask for it again with /review.")
        return await asking.turn_page(visit, tap, study)
    table = await visit.tx.get(TABLE, tap.table)
    if not table or not await _is_here(visit, table.room):
        raise Refusal("That game is not on here. Start a new one with /play or /bot.")
    return await _AT_A_TABLE[tap.verb](visit, tap, table)


async def _is_here(visit: Visit, room_id: str) -> bool:
    home = (await visit.tx.need(ROOM, room_id)).chat
    return (home.platform, home.id) == (visit.chat.platform, visit.chat.id)


async def _once(visit: Visit, intent: Command | Reply, mark: str, remember_for: int) -> Answer:
    key = f"{visit.chat.platform}:{visit.chat.id}:{mark}"
    if await visit.tx.get(_SEEN, key):
        return Answer()
    await note_presence(visit.tx, await visit.room(), visit.sender, present=True)
    if isinstance(intent, Reply):
        answer = await table_commands.reply(visit, intent)
    else:
        answer = await _COMMANDS.get(intent.name, room_commands.show_help)(visit, intent)
    if visit.tx.schedules:
        visit.tx.put(_SEEN, key, True, remember_for)
    return answer
