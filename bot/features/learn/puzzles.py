"""Answer `/puzzle` with the position of the day, and take everyone's one answer to it."""

import logging
from functools import partial
from typing import NamedTuple

from bot.base.language import _
from bot.base.time import DAY
from bot.chat.intents import Command, Person
from bot.chat.platform import ChatForbidden
from bot.chat.screen import Answer, Refusal, Screen
from bot.engine.puzzles import Puzzle, find
from bot.engine.serving import EngineFault
from bot.features.learn.daily import (
    BEARING_ON_PLAY,
    GUESS,
    KEPT_FOR,
    PUZZLE,
    SOLVER_COUNTS,
    STREAK,
    Daily,
    SolverCounts,
    Streak,
)
from bot.features.learn.puzzle_screens import PICK, not_a_choice, question, solution, verdict
from bot.store.job_queue import JobKind
from bot.store.transaction import Transaction
from bot.tables import picker
from bot.tables.dealer import turn_of
from bot.ui.context import JobContext, RequestContext
from bot.ui.guide import left_out
from bot.ui.parse_terms import amended, without_effect
from core import Move
from core.numbering import Numbering

logger = logging.getLogger(__name__)

POST_PUZZLE = JobKind("puzzle")
_WORDS = {"game", "preset", "numbers", *BEARING_ON_PLAY}


class Attempt(NamedTuple):
    key: str
    solved: bool
    """Their first answer, here or elsewhere, was right."""
    answer: Answer


async def puzzle(request: RequestContext, command: Command) -> Answer:
    if command.pressed and command.words.startswith(PICK):
        return (await pick(request, command.words)).answer
    room = request.room
    terms = amended(room.defaults, command.words, _WORDS)
    daily = Daily.at(request.tx.now, terms.rules)
    note = left_out(without_effect(terms, command.words, _WORDS))
    if found := await request.tx.get(PUZZLE, daily.key):
        return Answer(note, screen=question(daily, found, terms.numbering))
    request.tx.schedule(
        POST_PUZZLE.of(f"{daily.key} {terms.numbering} {room.id} {request.chat.thread}")
    )
    return Answer(
        " ".join([_("Looking for today's puzzle. It takes a few seconds."), note]).strip()
    )


async def post(context: JobContext, subject: str) -> None:
    key, numbering, room_id, thread = subject.split(" ", 3)
    daily = Daily.parse(key)
    # A chat that has failed since the day before yesterday is given up.
    if not daily or context.store.now() // DAY > daily.day + 1:
        return
    found = await of_the_day(context, daily)
    screen = partial(question, daily, found, Numbering(numbering)) if found else _apology
    try:
        await context.post(room_id, thread, screen)
    except ChatForbidden as reason:
        logger.info("Cannot post a puzzle in room %s: %s", room_id, reason)


async def of_the_day(context: JobContext, daily: Daily) -> Puzzle | None:
    """Return a day's puzzle, which is found on first use."""
    if found := await context.store.get(PUZZLE, daily.key):
        return found
    try:
        # Chats that ask at once get the one that the first has found.
        with context.one_at_a_time(POST_PUZZLE, daily.key):
            found = await context.review_engine.run(find, daily.rules, daily.key)
    except EngineFault as fault:
        logger.warning("Could not find puzzle %s: %s", daily.key, fault)
        return None

    async def keep(tx: Transaction) -> Puzzle | None:
        """Keep the first puzzle that was stored, as its buttons may be out already."""
        if found and not await tx.get(PUZZLE, daily.key):
            tx.put(PUZZLE, daily.key, found, KEPT_FOR)
        return await tx.get(PUZZLE, daily.key)

    return await context.store.transact(keep)


def _apology() -> Screen:
    return Screen((_("I could not find a puzzle this time. Please try /puzzle again later."),))


async def pick(request: RequestContext, words: str) -> Attempt:
    tx, room = request.tx, request.room
    key, found, numbering, place = await _read(tx, words)
    guess_id, counts_id = f"{key}:{request.sender.id}", f"{key}:{room.id}"
    counts = await tx.get(SOLVER_COUNTS, counts_id) or SolverCounts()
    earlier = await tx.get(GUESS, guess_id)
    chosen = found.choices[place if earlier is None else earlier]
    if earlier is None:
        counts = SolverCounts(counts.solved + (chosen == found.best), counts.tried + 1)
        tx.put(GUESS, guess_id, place, KEPT_FOR)
        tx.put(SOLVER_COUNTS, counts_id, counts, KEPT_FOR)
    if earlier is None and chosen == found.best and (daily := Daily.parse(key)):
        streak = await tx.get(STREAK, request.sender.id) or Streak()
        tx.put(STREAK, request.sender.id, streak.after(daily.day), KEPT_FOR)
    unseen = request.chat.private or request.platform.private_replies
    screen = solution(found, chosen, numbering) if unseen else None
    toast = verdict(found, chosen, numbering, counts, again=earlier is not None)
    return Attempt(key, chosen == found.best, Answer(toast, screen=screen, private=True))


async def _read(tx: Transaction, words: str) -> tuple[str, Puzzle, Numbering, int]:
    """Read a button's words, which may be stale or altered."""
    match words.split():
        case [_verb, key, numbering, place] if numbering in list(Numbering):
            found = await tx.get(PUZZLE, key)
            if found and place in map(str, range(len(found.choices))):
                return key, found, Numbering(numbering), int(place)
            if found and place.isalpha():
                return key, found, Numbering(numbering), _match(found, Numbering(numbering), place)
    raise Refusal(_("That puzzle is closed. Send /puzzle for today's."))


def _match(found: Puzzle, numbering: Numbering, letters: str) -> int:
    """Find the choice that leaves the same position as a play made by hand."""
    turn = turn_of(found.game)
    play = turn.require_whole(picker.drafted(found.game, letters))
    for place, choice in enumerate(found.choices):
        if turn.follow(Move.by(choice.steps).steps).position == play.position:
            return place
    raise Refusal(not_a_choice(found, numbering))


def forget(tx: Transaction, person: Person) -> None:
    """Drop a person's streak and guesses. A guess may outlive its puzzle, so every key is tried."""
    tx.drop(STREAK, person.id)
    today = int(tx.now // DAY)
    # A puzzle may be found a day late, and be answered just before it expires.
    for day in range(today - 1 - 2 * KEPT_FOR // DAY, today + 1):
        for daily in Daily.all_on(day):
            tx.drop(GUESS, f"{daily.key}:{person.id}")
