"""A double of Gul bara runs, four steps at a time. Named dice let each test choose its rolls."""

from dataclasses import replace
from random import Random

import pytest

from bot.base.language import speaking
from bot.chat.intents import Person
from bot.chat.text import length
from bot.features.club.rolls import ROLL_COUNTS
from bot.features.play import captions, thinking
from bot.rooms.profiles import Profile
from bot.rooms.terms import Terms
from bot.tables import dealer, log
from bot.tables.events import Played
from bot.tables.table import TABLE, Player, Table
from core import Move, Roll, Rules, Seat, Step, Variant
from core.dice import Run
from renderer import Arrow, Die, RunTag
from tests.fakes.club import ANN, BOB, IVAN, private
from tests.fakes.positions import BLOCKED_RUN, FORCED_RUN, OPEN_RUN

WHITE, BLACK = Seat


async def about_to_name(club, position, words=""):
    board = await club.start(f"gulbara named run=first {words}")
    await club.arrange(board, position)
    return board


async def play_group(club, board):
    before = (await club.table(board)).turn
    while (await club.table(board)).turn == before:
        assert not await club.tap(board.screen.awaits, board, board.moves[0])


async def test_the_board_shows_what_is_left_after_each_group(club):
    board = await about_to_name(club, OPEN_RUN)
    await club.tap(ANN, board, "3-3")
    assert board.text.startswith("⚪ Ann to play a run: 3-3, then 4-4 to 6-6\n")
    assert "whole turn" not in board.text
    assert board.screen.scene.run == RunTag("Run", (4, 5, 6))
    assert "Run: 3, 3, 3, 3. Then four steps each of 4, 5, 6." in board.screen.description
    for left in ("4-4, then 5-5, 6-6", "5-5, then 6-6", "6-6"):
        await play_group(club, board)
        assert board.text.startswith(f"⚪ Ann to play a run: {left}\n")
    await play_group(club, board)
    assert board.text.startswith("⚫ Bob, name your roll\n⚪ Ann played 3-3 to 6-6: ")
    assert board.screen.scene.run is None
    assert sum(arrow.start - arrow.end for arrow in board.screen.scene.arrows) == 72


async def test_an_early_double_says_why_it_does_not_run(club):
    board = await club.start("gulbara named")
    await club.tap(board.screen.awaits, board, "2-2")
    assert "to play 2-2\nDoubles run only from a player's fourth roll." in board.text
    assert board.screen.scene.run is None


async def test_a_forced_run_costs_one_edit(club):
    board = await about_to_name(club, FORCED_RUN)
    sent = club.sent
    await club.tap(ANN, board, "4-4")
    assert club.sent == sent + 1
    assert "Ann played 4-4 to 6-6: 24→off×6 1→off (forced)" in board.text


async def test_the_bots_run_with_a_choice_in_every_group_is_one_commit_and_one_edit(
    club, clock, monkeypatch
):
    clock.stopped_at = clock()  # so that the board's patience does not depend on the machine
    await club.say(ANN, "/bot gulbara named run=first")
    board, decide, asked = club.last, thinking._decision, []

    async def noted(context, table, seat, seconds):
        asked.append(((await club.store.get(TABLE, table.id)).turn, seconds))
        return await decide(context, table, seat, seconds)

    monkeypatch.setattr(thinking, "_decision", noted)
    sent = club.sent
    await club.arrange(board, OPEN_RUN, Run.of(24), BLACK)
    assert len(asked) == 6
    assert len({turn for turn, _seconds in asked}) == 1
    assert asked[0][1] < 0.5
    assert club.sent == sent + 1
    assert "Nardy played 1-1 to 6-6: " in board.text
    assert sum(arrow.start - arrow.end for arrow in board.screen.scene.arrows) == 84


async def test_a_blocked_run_passes_to_the_opponent_who_then_may_double(club):
    board = await club.start("gulbara run=first cube 5")
    await club.arrange(board, BLOCKED_RUN, Run.of(12))
    assert board.text.splitlines()[:3] == [
        "⚫ Bob to play the rest of ⚪ Ann's run: one 4, then 5-5, 6-6",
        "⚪ Ann played 4-4: 1→13 (forced)",
        "The run is blocked: 9 steps pass to ⚫ Bob.",
    ]
    scene = board.screen.scene
    assert (scene.dice, scene.run) == ((Die(4),), RunTag("Inherited", (5, 6)))
    while board.moves:
        assert "Double to 2" not in board.buttons
        await play_group(club, board)
    assert board.text.startswith("⚫ Bob, roll or double\n")
    await club.tap(BOB, board, "Roll")
    await play_group(club, board)
    assert "Bob played the inherited steps: " in board.text


async def test_blocked_steps_are_lost_by_the_house_rule_and_when_they_were_inherited(club):
    board = await about_to_name(club, BLOCKED_RUN, "leftover=lost")
    await club.tap(ANN, board, "4-4")
    assert "The run is blocked: 9 steps are lost." in board.text
    board = await club.start("gulbara named", IVAN)
    await club.arrange(board, BLOCKED_RUN, Run.of(12, inherited=True))
    assert "The run is blocked: 9 steps are lost." in board.text
    assert board.screen.awaits == IVAN


async def test_one_of_two_inherited_steps_is_drawn_as_made(club):
    board = await club.start("gulbara")
    await club.arrange(board, OPEN_RUN, Run.of(10, inherited=True))
    assert not await club.say(ANN, "/move 1-5")
    assert board.screen.scene.dice == (Die(4, used=True), Die(4))
    assert "Inherited: 4, 4. Steps made: 1." in board.screen.description


async def test_the_opponents_own_board_has_the_whole_run(club):
    mine, theirs = await club.invite("gulbara named run=first")
    await club.arrange(mine if mine.buttons else theirs, OPEN_RUN, Run.of(8))
    await club.say(ANN, "/move 1-21", private(ANN))
    assert theirs.text.startswith("⚪ Ann to play a run: 6-6\n⚪ Ann played 5-5: 1→21\n")
    await club.say(ANN, "/move 1-7x4", private(ANN))
    assert "Ann played 5-5, 6-6: 1→21 1→7×4" in theirs.text
    assert set(theirs.screen.scene.arrows) == {Arrow(WHITE, 24, 4), Arrow(WHITE, 24, 18)}


async def test_a_group_is_typed_alone_and_is_final(club):
    board = await club.start("gulbara")
    await club.arrange(board, OPEN_RUN, Run.of(8))
    stale = board.buttons[board.moves[0]]
    assert "only these steps now: 5, 5, 5, 5." in await club.say(ANN, "/move 1-21 1-7")
    assert not await club.say(ANN, "/move 55: 1-21")
    assert "your run goes on" in await club.press(ANN, board, stale)
    assert "each number is final" in await club.say(ANN, "/undo")
    await club.say(ANN, "/move 1-7")
    assert not await club.say(ANN, "/undo")
    assert (await club.table(board)).game.roll == Run.of(4)
    assert board.screen.scene.run == RunTag("End of the run", ())


async def test_each_group_has_the_time_of_a_turn(club, later):
    board = await club.start("gulbara live")
    await club.arrange(board, OPEN_RUN, Run.of(12))
    for _ in range(2):
        await later(minutes=2)
        await play_group(club, board)
    assert (await club.table(board)).is_live
    await later(minutes=4)
    assert "Time ran out" in board.text


async def test_a_player_who_leaves_in_the_middle_of_a_run_is_called_back(club, later):
    board = await club.start("gulbara")
    await club.arrange(board, OPEN_RUN, Run.of(12))
    await later(minutes=6)
    await play_group(club, board := club.last)
    assert (club.last, board.pinged) == (board, [])
    await later(minutes=6)
    assert [person.id for person in club.last.pinged] == [ANN.id]


async def test_a_hint_and_the_coach_help_with_one_group(club):
    await club.say(ANN, "/bot gulbara coach")
    await club.arrange(board := club.last, OPEN_RUN, Run.of(10, inherited=True))
    await club.tap(ANN, board, "Hint")
    assert "two 4s, then 5-5, 6-6" in board.text
    assert [len(advice.steps) for advice in (await club.table(board)).coaching.hint] == [2] * 3
    await club.tap(ANN, board, board.moves[0])
    assert (await club.table(board)).game.roll == Run.of(8, inherited=True)


async def test_the_engine_finishes_a_race_from_the_middle_of_a_run(club):
    board = await club.start("gulbara named")
    await club.arrange(board, "9:3,8:2,6:5,5:5/6:15", Run.of(20))
    await club.tap(ANN, board, "Finish for me")
    assert "Ann played 2-2 to 6-6: " in board.text
    assert "blocked" not in board.text


async def test_an_offer_to_resign_is_answered_between_groups(club):
    board = await club.start("gulbara")
    await club.arrange(board, OPEN_RUN, Run.of(8))
    await play_group(club, board)
    await club.say(BOB, "/resign")
    await club.tap(BOB, club.last, "Offer 1 point")
    await club.tap(ANN, board, "Play on (Ann)")
    await play_group(club, board)
    assert "Ann played 5-5, 6-6: " in board.text


async def test_a_group_is_not_counted_as_a_roll_and_is_a_step_of_the_replay(club):
    board = await club.start("gulbara run=first 24:2,20:2,19:1/24:1,23:1,22:1,21:1,20:1")
    table_id = (await club.table(board)).id
    await club.play_out(board)
    table = await club.store.get(TABLE, table_id)
    match, rolled, groups = table.first_match, [0, 0], []
    for action in log.actions(table.log):
        if isinstance(action, Roll):
            rolled[match.game.turn] += 1
        elif isinstance(action, Move):
            groups.append(match.game.roll)
        match = match.apply(action)
    assert len(groups) > sum(rolled)
    assert [(await club.store.get(ROLL_COUNTS, each.id)).rolls for each in (ANN, BOB)] == rolled
    step = next(at for at, roll in enumerate(groups, 1) if isinstance(roll, Run))
    await club.say(ANN, f"/history {table_id} 1 {step}")
    assert club.last.screen.scene.run.label == "Run"


@pytest.mark.parametrize("seed", range(6))
def test_the_events_of_a_game_hold_its_last_moves_and_survive_storage(seed):
    rules, chance = Rules.preset(Variant.GULBARA).with_options({"run": "first"}), Random(seed)
    table = Table.new("room", Terms(rules), [Player(ANN), Player(BOB)], 0)
    table = dealer.begin(replace(table, seed=str(seed)), "")
    while table.is_live:
        table = dealer.play(table, Move.of(chance.choice(dealer.turn_of(table.game).plays)))
        plays = [event for event in table.events if isinstance(event, Played)]
        told = [Move.by(steps) for played in plays for _roll, steps in played.moves()]
        made = [action for action in log.actions(table.log) if isinstance(action, Move)]
        assert told == made[-len(told) :]
        assert TABLE.load(table.id, TABLE.dump(table)) == table


def test_the_longest_runs_leave_the_caption_within_its_limit():
    people = [Player(Person(name, name * 64)) for name in "ЖШ"]
    table = dealer.begin(Table.new("room", Terms(Rules.preset(Variant.GULBARA)), people, 0), "")
    steps = tuple(Step(start, 0) for start in range(1, 24))
    runs = tuple(Played(Seat(n % 2), Run.of(24), steps, True, 1) for n in range(6))
    with speaking("ru"):
        assert length(captions.caption(replace(table, events=runs), None, Profile())) <= 1024
