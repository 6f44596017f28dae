from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.chat.buttons import command_button
from bot.chat.intents import NARDY, Chat
from bot.features.club.dice import _report
from bot.features.club.rolls import ROLL_COUNTS, RollCounts, _rolled
from bot.rooms.terms import Terms
from bot.tables import log
from bot.tables.table import Table
from core import Roll, Seat
from core.actions import Move, Start
from core.dice import ROLLS, seed_hash
from core.match import Match
from tests.core.mat.matches import RACE
from tests.fakes.club import ANN, BOB, EVE, IVAN, check_limits, plain

EVEN = tuple(10 if roll.is_double else 20 for roll in ROLLS)


def tally(rolls):
    counted = Counter(rolls)
    return RollCounts(tuple(counted[roll] for roll in ROLLS))


def replayed(table):
    """Each roll, with its seat and whether it is the first of its game."""
    match = Match(table.terms.rules, table.terms.length)
    for action in log.actions(table.log):
        if isinstance(action, Roll):
            yield match.game.turn, action, not match.game.turns_played
        match = match.apply(action)


def skewed(extra):
    """360 rolls, with some 1-1 turned into 6-6."""
    return RollCounts((EVEN[0] - extra, *EVEN[1:-1], EVEN[-1] + extra))


async def give_up(club):
    await club.say(ANN, "/resign")
    await club.tap(ANN, club.last, club.last.resign)


@pytest.mark.parametrize(
    ("words", "openings"),
    [("opening=reroll", 0), ("opening=play", 1), ("opening=play next-game=throw", 99)],
)
async def test_each_player_gets_their_rolls_but_no_opening_throw(club, words, openings):
    board = await club.start(f"long 3 {RACE} {words}")
    await club.play_out(board)
    table = await club.table(board)
    assert sum(isinstance(action, Start) for action in log.actions(table.log)) > 1
    rolls = list(replayed(table))
    thrown = [index for index, (_, _, first) in enumerate(rolls) if first][:openings]
    for seat in Seat:
        own = [roll for n, (by, roll, _) in enumerate(rolls) if by is seat and n not in thrown]
        assert await club.store.get(ROLL_COUNTS, table.person(seat).id) == tally(own)


@pytest.mark.parametrize(("whose", "next_to_roll"), [("", Seat.BLACK), ("inherited", Seat.WHITE)])
def test_a_run_that_came_with_the_position_is_nobodys_roll(whose, next_to_roll):
    start = f"gulbara 24:15/24:14,20:1 steps=4 {whose}"
    table = Table.new("room", Terms(), (), 0).starting_from(start)
    actions = [Start(Seat.WHITE), Move(((24, 18),) * 4), Roll(2, 1)]
    rolled = _rolled(replace(table, log=" ".join(map(log.word, actions))))
    assert (rolled[next_to_roll], rolled[next_to_roll.other]) == ({Roll(2, 1): 1}, {})


async def test_matches_add_up_once_each_and_the_bot_has_no_record(club):
    rolls = []
    for _ in range(2):
        await club.say(ANN, "/bot beginner")
        board = club.last
        await give_up(club)
        await club.say(ANN, "/board")
        rolls += [roll for seat, roll, _ in replayed(await club.table(board)) if seat is Seat.WHITE]
    assert await club.store.get(ROLL_COUNTS, ANN.id) == tally(rolls)
    assert await club.store.get(ROLL_COUNTS, NARDY.id) is None
    await club.say(ANN, "/dice")
    assert f"{len(rolls)} rolls in finished matches" in club.last.text
    assert "Too few rolls to judge" in club.last.text


async def test_named_rolls_are_not_counted_and_need_no_hash(club):
    board = await club.start("named")
    await club.say(board.screen.awaits, "/move 66")
    assert "66" in (await club.table(board)).log
    await club.say(ANN, "/dice")
    assert "Hashes" not in club.last.text
    await give_up(club)
    assert [await club.store.get(ROLL_COUNTS, person.id) for person in (ANN, BOB)] == [None, None]


async def test_ones_own_running_match_shows_its_hash_and_never_its_seed(club):
    table = await club.table(await club.start())
    await club.say(ANN, "/dice")
    assert "No rolls yet" in club.last.text
    assert seed_hash(table.seed) in club.last.text
    assert table.seed not in club.last.text
    await club.say(EVE, "/dice")
    assert seed_hash(table.seed) not in club.last.text


async def test_many_matches_fit_one_message(club):
    table = await club.table(await club.start())
    screen = _report(ANN, skewed(9), [table] * 20)
    check_limits(screen)
    assert "Only the latest" in plain(screen.caption)


async def test_it_speaks_russian(club):
    await club.store.transact(lambda tx: put(tx, IVAN, skewed(1)))
    await club.say(IVAN, "/dice", Chat("club", "other"))
    assert "360 бросков" in club.last.text
    assert "Пипсов за бросок: 8,22 (8,17)" in club.last.text


async def put(tx, person, counted):
    tx.put(ROLL_COUNTS, person.id, counted)


def test_counts_stand_beside_what_is_expected():
    lines = plain(
        _report(ANN, tally([Roll(6, 6), Roll(6, 1), Roll(2, 1)]), []).caption
    ).splitlines()
    assert {"Ones: 2 (1)", "Fives: 0 (1)", "Sixes: 3 (1)", "Doubles: 1 (0.5)"} < set(lines)
    assert "Pips a roll: 11.33 (8.17)" in lines


@pytest.mark.parametrize(
    ("doubles", "chance", "verdict"),
    [
        # The tails of chi-squared with 20 degrees of freedom at 15, 38.4 and 60.
        ((5, -5), 0.7764, "about 78% of players"),
        ((8, -8), 0.00792, "about 1 player in 126"),
        ((10, -10), 7.12e-6, "Very unusual"),
    ],
)
def test_the_verdict_follows_the_chi_squared_test(doubles, chance, verdict):
    gaps = iter(doubles * 3)
    counted = RollCounts(tuple(10 + next(gaps) if roll.is_double else 20 for roll in ROLLS))
    assert counted.chance() == pytest.approx(chance, rel=0.01)
    assert verdict in plain(_report(ANN, counted, []).caption)


def test_fair_dice_look_uneven_about_one_time_in_twenty():
    chance = Random(0)
    players = [tally(chance.choices(ROLLS, EVEN, k=180)) for _ in range(1000)]
    assert 30 <= sum(player.chance() < 0.05 for player in players) <= 70


async def test_fair_dice_leads_only_a_player_back_to_the_board(club):
    board = await club.start()
    data = command_button("", f"dice {(await club.table(board)).id}").data
    for person, buttons in ((ANN, ["Show the board"]), (IVAN, [])):
        await club.press(person, board, data)
        assert "Fair dice" in club.last.text
        assert list(club.last.buttons) == buttons
