"""The one way in: load, decide, commit, answer."""

import hashlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.adapters.platform import Platform
from bot.club import dice, forgetting, seasons, stats, top
from bot.club.members import note_presence
from bot.club.profiles import PROFILE, profile_of
from bot.club.rooms import room_for, room_key, room_of
from bot.history import browsing
from bot.language import _, sentence, speaking
from bot.learn import course, puzzles, rules
from bot.play import (
    challenges,
    coaching,
    exporting,
    games,
    invitations,
    levels,
    preferences,
    resigning,
    room_commands,
    settings,
    table_commands,
    turns,
)
from bot.play.intents import Command, Intent, Membership, Migration, Press, Reply
from bot.play.refusal import Refusal
from bot.play.table import TABLE, Table
from bot.play.tables import follow_migration, is_shown_in
from bot.play.taps import BROKEN, Tap, Verb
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
    "settings": settings.settings,
    "prefs": preferences.choose,
    "forget": forgetting.ask,
    "games": games.games,
    "join": invitations.join,
    "invite": invitations.card,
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
    Verb.CONFIRM: turns.confirm,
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
_LINKED = ("learn", "join", "games", "prefs", "history")
"""The commands that a link may run: anyone can make one, so none of them may do harm."""
_SEEN = Kind("seen", bool, version=1)
_DOUBLE_TAP = 2
"""Seconds within which the same menu button does not start a second game."""


async def handle(store: Store, platform: Platform, intent: Intent) -> Answer:
    try:
        return await store.transact(lambda tx: _decide(store, tx, platform, intent))
    except Exception:
        logger.exception("Could not handle a %s", type(intent).__name__.lower())
        if isinstance(intent, Membership | Migration):
            return Answer()
        with speaking(intent.sender.language):
            return Answer(_("Something went wrong on my side. Your game is safe: try again."))


async def _decide(store: Store, tx: Transaction, platform: Platform, intent: Intent) -> Answer:
    match intent:
        case Migration(chat, new_id):
            await follow_migration(store, tx, chat, new_id)
        case Membership(chat, person, present):
            await note_presence(tx, await room_of(tx, chat), person, present)
        case _:
            chat, sender = intent.chat, intent.sender
            tap = Tap.parse(intent.data) if isinstance(intent, Press) else None
            table = [TABLE.key(tap.table)] if tap and tap.table else []
            await tx.fetch(room_key(chat), PROFILE.key(sender.id), *table)
            profile, room = await profile_of(tx, sender), await room_for(tx, chat, sender)
            visit = Visit(store, tx, platform, intent.id, chat, sender, profile, room)
            with speaking(room.speaks):
                return await _dressed(visit, await _answer(visit, intent, tap))
    return Answer()


async def _answer(visit: Visit, intent: Command | Reply | Press, tap: Tap | None) -> Answer:
    try:
        if isinstance(intent, Press):
            return await _press(visit, tap)
        # A platform delivers an update again if we die before confirming it.
        return await _once(visit, intent, intent.id, DAY)
    except Refusal as refusal:
        answer = Answer(str(refusal))
    except NardyError as error:
        answer = Answer(sentence(error))
    except UnknownWord as word:
        answer = Answer(screen=guide.known_words(str(word)), private=True)
    visit.tx.abandon()
    return answer


async def _dressed(visit: Visit, answer: Answer) -> Answer:
    if not answer.screen or not answer.screen.scene:
        return answer
    personal = answer.private or visit.chat.private
    theme = personal and (await profile_of(visit.tx, visit.sender)).theme
    return replace(answer, screen=answer.screen.dressed(theme or visit.room.defaults.theme))


async def _press(visit: Visit, tap: Tap | None) -> Answer:
    if not tap:
        raise Refusal(_(BROKEN))
    if tap.verb is Verb.DEFAULTS:
        return await settings.press(visit, tap)
    if tap.verb is Verb.JOIN:
        return await invitations.accept(visit, tap)
    if tap.verb is Verb.COMMAND:
        name, _space, words = tap.detail.partition(" ")
        if name not in _COMMANDS:
            raise Refusal(_(BROKEN))
        command = Command(visit.id, visit.chat, visit.sender, name, words, pressed=True)
        if tap.turn:
            return replace(await _run(visit, command), replaces=True)
        return await _once(visit, command, f"{visit.sender.id}:{tap.detail}", _DOUBLE_TAP)
    if tap.verb is Verb.PAGE:
        study = await visit.tx.get(STUDY, tap.table)
        if not study or study.view.room != visit.room.id:
            raise Refusal(_("That review is no longer kept. Ask for it again with /review."))
        return await asking.turn_page(visit, tap, study)
    table = await visit.tx.get(TABLE, tap.table)
    if not table or not is_shown_in(table, visit.room.id):
        raise Refusal(_("That game is not on here. /games lists yours."))
    return await _AT_A_TABLE[tap.verb](visit, tap, table)


async def _once(visit: Visit, intent: Command | Reply, mark: str, remember_for: int) -> Answer:
    # Hashed, since a mark may hold a person's id, and /forget could not find it here.
    key = hashlib.sha256(f"{visit.room.id}:{mark}".encode()).hexdigest()[:24]
    if await visit.tx.get(_SEEN, key):
        return Answer()
    await note_presence(visit.tx, visit.room, visit.sender, present=True)
    if isinstance(intent, Command):
        answer = await _run(visit, intent)
    elif visit.chat.private and invitations.is_a_code(intent.words):
        answer = await invitations.join(visit, intent)
    else:
        answer = await table_commands.reply(visit, intent)
    if visit.tx.schedules:
        visit.tx.put(_SEEN, key, True, remember_for)
    return answer


async def _run(visit: Visit, command: Command) -> Answer:
    name, _space, words = command.words.replace("_", " ").partition(" ")
    if command.name == "start" and name in _LINKED:
        command = replace(command, name=name, words=words)
    return await _COMMANDS.get(command.name, room_commands.show_help)(visit, command)
