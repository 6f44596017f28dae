from random import Random

import numpy as np
import pytest

from bot.engine import heuristic, player
from bot.engine.engines import OwnEngine
from bot.engine.levels import Level
from bot.engine.situation import Situation
from core import LONG, SHORT, Play, Roll, Seat, Step
from core.actions import CubeAction, Move, Resign, Verdict
from core.dice import ROLLS
from core.game import Cube
from core.match import Match
from core.position import OFF
from core.scoring import Win
from tests.bot.engine.situations import situation

BOTH = pytest.mark.parametrize("rules", [LONG, SHORT], ids=["long", "short"])
OPENING = situation(SHORT, SHORT.start, "3-1")
FIVE_POINT = "24:2,13:5,8:2,6:4,5:2/24:2,13:5,8:3,6:5"
MONEY = {"length": 0, "cube": Cube()}


@pytest.fixture(autouse=True)
def nothing_logged_yet(monkeypatch):
    monkeypatch.setattr(player, "_logged", set())


def decide(asked, level=Level.MASTER, seat=None, seed=1, seconds=60, **timing):
    seat = asked.game.actor if seat is None else seat
    return player.decide(asked, seat, True, level, seconds, Random(seed), **timing)


def left_by(asked, move):
    return asked.game.apply(move).seen_by(Seat.WHITE)


@pytest.mark.parametrize(
    ("rules", "options", "length"),
    [
        (LONG, {"dice": "named"}, 1),
        (LONG, {"cube": "on", "fence-in-passing": "no"}, 3),
        (SHORT, {"setup": "stack", "scoring": "traditional"}, 1),
        (SHORT, {"setup": "nack"}, 3),
        (SHORT, {"setup": "20:2,6:3/20:2,6:3", "dice": "named"}, 5),
    ],
)
def test_it_plays_whole_matches_without_a_fault(rules, options, length, caplog):
    match, dice = Match(rules.with_options(options), length), Random(1)

    def throw():
        return dice.randint(1, 6), dice.randint(1, 6)

    while match.winner is None:
        if match.between_games:
            match = match.replay(match.opening(throw))
        level = (Level.BEGINNER, Level.EXPERT)[match.game.actor]
        match = match.apply(decide(Situation.of(match), level) or Roll(*throw()))
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


@BOTH
@pytest.mark.parametrize("level", list(Level))
@pytest.mark.parametrize("loser", ["1:1", "6:15", "24:1,6:14"])
def test_no_level_leaves_a_won_bear_off_unfinished(rules, level, loser):
    asked = situation(rules, f"6:1,2:1/{loser}", "6-2")
    assert all(asked.game.apply(decide(asked, level, seed=seed)).result for seed in range(5))


@BOTH
@pytest.mark.parametrize("level", list(Level))
@pytest.mark.parametrize("theirs", ["1:2", "11:7,9:7"], ids=["lost", "won"])
def test_no_level_wastes_pips_in_a_race(rules, level, theirs):
    asked = situation(rules, f"9:1,8:1,6:4,5:4,4:2/{theirs}", "3-2")
    assert str(left_by(asked, decide(asked, level))).startswith("6:6,5:4,4:2/")


def test_a_weaker_level_strays_from_the_best_play_more_often():
    def strays(level):
        moves = [decide(OPENING, level, seed=seed) for seed in range(60)]
        return sum(str(left_by(OPENING, move)) != FIVE_POINT for move in moves)

    assert strays(Level.BEGINNER) > strays(Level.CLUB) > strays(Level.EXPERT) > 0


def test_a_sure_winner_still_hurries():
    asked = situation(LONG, "6:5,5:5,4:5/24:15", "6-5", length=3, score=(2, 2))
    assert left_by(asked, decide(asked)).mine[OFF] == 2


@BOTH
@pytest.mark.parametrize(
    ("position", "action", "answer"),
    [
        ("6:2/1:1", None, CubeAction.TAKE),
        ("5:1,2:1/1:1", CubeAction.DOUBLE, CubeAction.TAKE),
        ("1:4/1:4", CubeAction.DOUBLE, CubeAction.PASS),
        ("1:4/12:15", None, CubeAction.PASS),
    ],
    ids=["behind", "ahead", "far ahead", "too good"],
)
def test_the_cube_for_points(rules, position, action, answer):
    assert decide(situation(rules, position, **MONEY)) is action
    assert decide(situation(rules, position, **MONEY, doubled=True)) is answer


@BOTH
def test_the_cube_at_the_end_of_a_match(rules):
    def at(score, position, **state):
        rules_with_cube = rules.with_options({"cube": "on"})
        return decide(situation(rules_with_cube, position, length=5, score=score, **state))

    assert at((3, 4), "6:2/1:1", cube=Cube()) is CubeAction.DOUBLE
    assert at((4, 3), "5:1,2:1/1:1", cube=Cube()) is None
    assert at((3, 0), "1:4/1:4", cube=Cube(2, Seat.WHITE), doubled=True) is CubeAction.TAKE


@BOTH
@pytest.mark.parametrize("bot", list(Seat))
@pytest.mark.parametrize("dice", [None, "2-1"])
def test_a_resignation_is_accepted_when_it_is_worth_playing_on(rules, bot, dice):
    def verdict(winner, loser, **stakes):
        position = f"{winner}/{loser}" if bot is Seat.WHITE else f"{loser}/{winner}"
        offer = Resign(bot.other, Win.SINGLE)
        return decide(situation(rules, position, dice, resignation=offer, **stakes), seat=bot)

    assert verdict("6:10", "7:1,6:14") is Verdict.ACCEPT
    assert verdict("1:4", "12:15") is Verdict.REFUSE
    assert verdict("1:4", "12:15", length=3, score=(2, 2)) is Verdict.ACCEPT


@BOTH
def test_it_names_a_roll_that_ends_the_game_if_one_is_left(rules):
    rules = rules.with_options({"dice": "named"})
    used = tuple(roll for roll in ROLLS if roll.is_double and roll != Roll(2, 2))
    asked = situation(rules, "2:4/1:1", named=(used, ()))
    assert decide(asked) == Roll(2, 2)


def test_it_names_the_roll_that_suits_the_position_over_a_bigger_one():
    rules = SHORT.with_options({"dice": "named"})
    stock = (Roll(3, 1), Roll(6, 5), Roll(6, 4))
    used = tuple(roll for roll in ROLLS if roll not in stock)
    assert decide(situation(rules, rules.start, named=(used, ()))) == Roll(3, 1)


class Raises(OwnEngine):
    def chances(self, boards):
        raise RuntimeError("broken")


class NotNumbers(OwnEngine):
    def chances(self, boards):
        return np.full((len(boards), 8), np.nan, np.float32)


class Cheats(OwnEngine):
    def rank(self, *arguments):
        best = super().rank(*arguments)[0]
        return [best._replace(play=Play((Step(24, 4),), best.play.position))]


class Passes(OwnEngine):
    def rank(self, *arguments):
        return []


class FailsDeep(OwnEngine):
    def rank(self, request):
        if request.depth:
            raise MemoryError
        return super().rank(request)


@pytest.mark.parametrize("faulty", [Raises, NotNumbers, Cheats, Passes])
def test_a_faulty_engine_gives_way_to_the_next_and_is_logged_once(faulty, monkeypatch, caplog):
    monkeypatch.setattr(player, "engines", lambda rules: [faulty(rules), OwnEngine(rules)])
    monkeypatch.setattr(player, "fallback_player", None)
    for _ in range(2):
        assert str(left_by(OPENING, decide(OPENING))) == FIVE_POINT
    assert caplog.text.count(f"{faulty.__name__} failed") == 1


def test_an_engine_that_fails_in_depth_is_asked_again_without_it(monkeypatch):
    monkeypatch.setattr(player, "engines", lambda rules: [FailsDeep(rules)])
    monkeypatch.setattr(player, "fallback_player", None)
    assert str(left_by(OPENING, decide(OPENING))) == FIVE_POINT


def test_a_slow_engine_looks_no_further_once_its_time_is_up(monkeypatch):
    clock = [1.0]

    class Slow(OwnEngine):
        def chances(self, boards):
            clock[0] += 10
            return super().chances(boards)

    monkeypatch.setattr(player, "engines", lambda rules: [Slow(rules)])
    asked = situation(SHORT, SHORT.start, "4-3")
    move = decide(asked, seconds=1.5, clock=lambda: clock[0])
    assert asked.game.apply(move).turn is Seat.BLACK
    assert clock == [11]


@BOTH
def test_the_heuristic_decides_when_no_engine_can(rules, monkeypatch):
    monkeypatch.setattr(player, "engines", lambda rules: [Raises(rules)])
    rolled = situation(rules, rules.start, "4-3")
    assert decide(rolled) == Move.of(heuristic.choose(rules, rules.start, Roll(4, 3)))
    assert decide(situation(rules, "1:4/6:14", **MONEY, doubled=True)) is CubeAction.PASS
    assert decide(situation(rules, rules.start, **MONEY, doubled=True)) is CubeAction.TAKE
    offer = Resign(Seat.BLACK, Win.SINGLE)
    assert decide(situation(rules, "1:4/12:15", resignation=offer)) is Verdict.REFUSE
    assert decide(situation(rules.with_options({"dice": "named"}), rules.start)) in ROLLS


@pytest.mark.parametrize("rules", [LONG, SHORT])
def test_after_the_crawford_game_the_trailer_doubles_at_once(rules):
    rules = rules.with_options({"cube": "on"})
    for trailing in (1, 2, 3, 4):
        behind = situation(rules, rules.start, length=7, score=(trailing, 6), cube=Cube())
        assert decide(behind, Level.MASTER) is CubeAction.DOUBLE
