"""Hints, and the choice that a player has when the coach has stopped a mistake."""

from dataclasses import replace

from bot.play import dealer, picker, seats
from bot.play.refusal import Refusal
from bot.play.table import Coaching, Table
from bot.play.taps import BROKEN, Tap
from bot.play.visit import Visit
from bot.screens.screen import Answer
from core.actions import Move


async def hint(visit: Visit, tap: Tap, table: Table) -> Answer:
    seat = seats.seat_for_button(visit, tap, table)
    if not table.allows_hints:
        raise Refusal("Hints are for games against the bot, or with the word hints in their terms.")
    if not table.game.roll or table.coaching.held:
        raise Refusal(BROKEN)
    if table.coaching.hint_wanted and not table.coaching.hint:
        return Answer()
    coaching = replace(table.coaching, hint_wanted=True)
    table = replace(table, coaching=coaching, draft="", panel="hint 0")
    await seats.save_press(visit, tap, seat, table.with_player(seat, hinted=True))
    return Answer(echo="Let me look…")


async def answer_coach(visit: Visit, tap: Tap, table: Table) -> Answer:
    seat = seats.seat_for_button(visit, tap, table)
    mistake = table.coaching.mistake
    if not mistake or tap.detail not in ("keep", "back", "better"):
        raise Refusal(BROKEN)
    if tap.detail == "keep":
        table = play_held(table)
    else:
        table = table.with_player(seat, took_back=True)
        table = replace(table, coaching=Coaching(), turn=table.turn + 1)
    if tap.detail == "better":
        table = dealer.play(table, Move.by(mistake.better.steps))
    await seats.save_press(visit, tap, seat, table)
    return Answer()


def held_move(table: Table) -> Move:
    return Move.of(picker.drafted(table.game, table.coaching.held))


def play_held(table: Table) -> Table:
    return dealer.play(table, held_move(table))
