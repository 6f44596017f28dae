"""`/puzzle`: the position of the day, and everyone's one answer to it."""

import logging
import time
from functools import partial

from bot.base.language import _
from bot.chat.intents import Command
from bot.chat.platform import ShutOut
from bot.chat.refusal import Refusal
from bot.chat.screen import Answer, Screen
from bot.engine.puzzles import Puzzle, find
from bot.engine.serving import EngineFault
from bot.features.learn.daily import GUESS, KEPT_FOR, PUZZLE, TALLY, Daily, Tally
from bot.features.learn.puzzle_screens import PICK, question, solution, verdict
from bot.rooms.terms import DAY
from bot.store.transaction import Transaction
from bot.tables.jobs import Job
from bot.ui.context import Desk
from bot.ui.parse_terms import amended
from bot.ui.visit import Visit
from core.numbering import Numbering

logger = logging.getLogger(__name__)


async def puzzle(visit: Visit, command: Command) -> Answer:
    if command.pressed and command.words.startswith(PICK):
        return await _pick(visit, command.words)
    room = visit.room
    terms = amended(room.defaults, command.words)
    daily = Daily.at(visit.tx.now, terms.rules)
    if found := await visit.tx.get(PUZZLE, daily.key):
        return Answer(screen=question(daily, found, terms.numbering))
    visit.tx.schedule(Job.PUZZLE.of(f"{daily.key} {terms.numbering} {room.id} {visit.chat.thread}"))
    return Answer(_("Looking for today's puzzle. It takes a few seconds."))


async def post(desk: Desk, subject: str) -> None:
    key, numbering, room_id, thread = subject.split(" ", 3)
    daily = Daily.parse(key)
    # A chat that has failed since the day before yesterday is given up.
    if not daily or time.time() // DAY > daily.day + 1:
        return
    found = await desk.store.get(PUZZLE, key) or await _find(desk, daily)
    screen = partial(question, daily, found, Numbering(numbering)) if found else _apology
    try:
        await desk.post(room_id, thread, screen)
    except ShutOut as reason:
        logger.info("Cannot post a puzzle in room %s: %s", room_id, reason)


async def _find(desk: Desk, daily: Daily) -> Puzzle | None:
    try:
        found = await desk.reviewer.run(find, daily.rules, daily.key)
    except EngineFault as fault:
        logger.warning("Could not find puzzle %s: %s", daily.key, fault)
        return None

    async def keep(tx: Transaction) -> Puzzle | None:
        """The first one stored stands, as its buttons may be out already."""
        if found and not await tx.get(PUZZLE, daily.key):
            tx.put(PUZZLE, daily.key, found, KEPT_FOR)
        return await tx.get(PUZZLE, daily.key)

    return await desk.store.transact(keep)


def _apology() -> Screen:
    return Screen((_("I could not find a puzzle this time. Please try /puzzle again later."),))


async def _pick(visit: Visit, words: str) -> Answer:
    tx, room = visit.tx, visit.room
    key, found, numbering, place = await _read(tx, words)
    guess_id, tally_id = f"{key}:{visit.sender.id}", f"{key}:{room.id}"
    tally = await tx.get(TALLY, tally_id) or Tally()
    earlier = await tx.get(GUESS, guess_id)
    chosen = found.choices[place if earlier is None else earlier]
    if earlier is None:
        tally = Tally(tally.solved + (chosen == found.best), tally.tried + 1)
        tx.put(GUESS, guess_id, place, KEPT_FOR)
        tx.put(TALLY, tally_id, tally, KEPT_FOR)
    unseen = visit.chat.private or visit.platform.whispers
    screen = solution(found, chosen, numbering) if unseen else None
    toast = verdict(found, chosen, numbering, tally, again=earlier is not None)
    return Answer(toast, screen=screen, private=True)


async def _read(tx: Transaction, words: str) -> tuple[str, Puzzle, Numbering, int]:
    """What a button says, which may be stale or altered."""
    match words.split():
        case [_verb, key, numbering, place] if numbering in list(Numbering):
            found = await tx.get(PUZZLE, key)
            if found and place in map(str, range(len(found.choices))):
                return key, found, Numbering(numbering), int(place)
    raise Refusal(_("That puzzle is closed. Send /puzzle for today's."))
