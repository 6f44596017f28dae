"""Review a study's match in a job, which takes one game a run so that other studies get a turn."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from bot.base.language import _, ngettext, speaking
from bot.chat.intents import Person
from bot.chat.text import clipped
from bot.engine.recorded_turns import RecordedTurn, is_win_only, left_to_engine, recorded_turns
from bot.engine.review import Review, TurnAnalysis, examine, summarise
from bot.engine.serving import EngineFault
from bot.features.review import scoresheet, uploads
from bot.features.review.study import REVIEW, STUDY, Study, save
from bot.features.review.wording import capitalised
from bot.rooms.rooms import ROOM
from bot.rooms.terms import Terms
from bot.store.transaction import Transaction
from bot.tables.hooks import Hooks
from bot.tables.match_file import match_file
from bot.tables.rated_positions import is_among
from bot.tables.table import TABLE, Player, Table
from bot.ui.context import JobContext
from core import CubeAction, Game, NardyError, Roll, Seat
from core.mat import Edit, GameRecord, MatchRecord, read_match
from core.numbering import Numbering

logger = logging.getLogger(__name__)

LONGEST_GAME = 400
"""A game of more turns is refused. Real games have about a hundred."""
MOST_GAMES = 50
"""Only so many games of a file are reviewed. The longest match has 49."""
_MOST_NOTES, _LONGEST_NOTE = 2, 160
_AT_ONCE = 6
"""One engine call takes this many turns, and then other reviews get their share."""
_PROGRESS_EVERY = 4.0
"""Progress is reported after this many seconds, since each report costs an edit."""


async def review(context: JobContext, study_id: str) -> None:
    study = await context.store.get(STUDY, study_id)
    if not study or study.problem or not study.unreviewed:
        return
    room = await context.store.get(ROOM, study.view.room)
    language = room.speaks if room else ""
    try:
        with context.one_at_a_time(REVIEW, study.owner):
            await _review(context, study, language)
    except NardyError as error:
        with speaking(language):
            problem = _("I can't review that: {reason}.").format(reason=error.told(_))
    except EngineFault as fault:
        logger.warning("Could not review study %s: %s", study_id, fault)
        with speaking(language):
            problem = _("The review failed on my side. Please try again.")
    else:
        return
    await _change(context, study_id, lambda study: replace(study, problem=problem))


async def _review(context: JobContext, study: Study, language: str) -> None:
    record, players, terms = await _match(context, study)
    # In a whole file of ours, a game with no result may still be in play.
    finished_only = record.is_ours and not record.passed_over
    games = [game for game in record.games if game.winner is not None or not finished_only]
    with speaking(language):
        notes = _notes(record, len(games))
    games, number = games[:MOST_GAMES], study.unreviewed[0]
    if number >= len(games):
        raise NardyError("it has no finished game")
    if any(_length(game) > LONGEST_GAME for game in games):
        raise NardyError("a game may have at most {most} turns", most=LONGEST_GAME)

    async def introduce(tx: Transaction) -> None:
        # Read again, as a player may have been forgotten while the match waited for the engine.
        table = await tx.get(TABLE, study.table) if study.table else None
        seated = table.players if table else players
        old = await tx.get(STUDY, study.id)
        if old and (old.players, old.games) != (seated, len(games)):
            save(tx, replace(old, players=seated, terms=terms, games=len(games), notes=notes))

    await context.store.transact(introduce)
    win_only = is_win_only(record)
    todo = await context.review_engine.run(recorded_turns, games[number], record.length, win_only)
    if any(is_among(_with_roll(turn), study.withheld) for turn in todo):
        raise NardyError("one of its positions stands in a rated game of yours. Ask again later")
    for seat in Seat:
        if (since := players[seat].autopilot_since.get(number + 1)) is not None:
            todo = left_to_engine(todo, seat, since)
    analyses: list[TurnAnalysis] = []
    reported = time.monotonic()
    for start in range(0, len(todo), _AT_ONCE):
        if time.monotonic() - reported > _PROGRESS_EVERY:
            await _change(context, study.id, partial(_with_progress, part=start / len(todo)))
            reported = time.monotonic()
        analyses += await context.review_engine.run(examine, todo[start : start + _AT_ONCE])
    people = [seat for seat in Seat if not players[seat].person.is_bot]
    sheet = scoresheet.written(todo, analyses)
    await _finish(context, study.id, number, summarise(analyses, people, win_only), sheet)


def _length(game: GameRecord) -> int:
    return sum(isinstance(action, Roll) for action in game.actions)


def _has_beaver(game: GameRecord) -> bool:
    """Look for a take after which the cube is changed at once."""
    pairs = pairwise(game.actions)
    return any(one is CubeAction.TAKE and isinstance(other, Edit) for one, other in pairs)


def _notes(record: MatchRecord, games: int) -> tuple[str, ...]:
    """Say what of a file the review passes over, in few enough words for a caption."""
    notes = [
        clipped(f"{capitalised(note.told(_))}.", _LONGEST_NOTE)
        for note in record.passed_over[:_MOST_NOTES]
    ]
    if more := len(record.passed_over[_MOST_NOTES:]):
        text = ngettext("There is {n} more such note.", "There are {n} more such notes.", more)
        notes.append(text.format(n=more))
    if any(map(_has_beaver, record.games)):
        notes.append(_("A beaver is shown and judged as a take."))
    if games > MOST_GAMES:
        notes.append(_("Only the first {most} games are reviewed.").format(most=MOST_GAMES))
    return tuple(notes)


def _with_roll(turn: RecordedTurn) -> Game:
    roll = next((action for action in turn.actions if isinstance(action, Roll)), None)
    return replace(turn.situation.game, roll=roll or turn.situation.game.roll)


async def _finish(
    context: JobContext, study_id: str, game: int, review: Review, sheet: scoresheet.Scoresheet
) -> None:
    async def keep(tx: Transaction) -> None:
        if not (study := await tx.get(STUDY, study_id)):
            return
        if study.table and (table := await tx.get(TABLE, study.table)):
            await _run_hooks(tx, context.hooks, table, game, review)
        scoresheet.keep(tx, study_id, game, sheet)
        study = replace(study, reviews=study.reviews | {game: review})
        withheld = study.withheld if study.unreviewed else ()
        save(tx, _with_progress(replace(study, withheld=withheld)))

    await context.store.transact(keep)


async def _run_hooks(
    tx: Transaction, hooks: Sequence[Hooks], table: Table, game: int, review: Review
) -> None:
    for each in hooks:
        if each.game_reviewed:
            await each.game_reviewed(tx, table, game, review)
        for seat in Seat:
            if each.blunders_found and (person := table.person(seat)).id and not person.is_bot:
                await each.blunders_found(tx, person, seat, review, table.terms.numbering)


async def _match(
    context: JobContext, study: Study
) -> tuple[MatchRecord, tuple[Player, ...], Terms]:
    if table := await context.store.get(TABLE, study.table) if study.table else None:
        record = await context.review_engine.run(read_match, (await match_file(table)).content)
        return record, table.players, table.terms
    upload = await uploads.read(context.store, study.id)
    if upload is None:
        raise NardyError("I no longer have the file, so send it again")
    record = await context.review_engine.run(partial(read_match, lenient=True), upload)
    players = tuple(Player(Person("", name)) for name in record.names)
    return record, players, Terms(record.rules, record.length, numbers=Numbering.OWN)


def _with_progress(study: Study, part: float = 0) -> Study:
    """Note how much of the match is done: its reviewed games, and this `part` of the next."""
    return replace(study, percent=int(100 * (len(study.reviews) + part) / study.games))


async def _change(context: JobContext, study_id: str, change: Callable[[Study], Study]) -> None:
    async def apply(tx: Transaction) -> None:
        if (study := await tx.get(STUDY, study_id)) and (changed := change(study)) != study:
            save(tx, changed)
            if changed.refused:
                tx.drop(uploads.UPLOAD, study_id)

    await context.store.transact(apply)
