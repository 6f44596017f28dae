from dataclasses import replace
from random import Random

import numpy as np
import pytest

from bot.engine import judge, player
from bot.engine.evaluator import ODDS, STEPS, pack
from bot.engine.levels import Level
from bot.engine.rollout import Rollout, engine_replies
from bot.engine.runs import Groups, no_runs, rolled
from bot.engine.situation import Situation
from core import Game, Match, Move, Resign, Roll, Rules, Run, Seat, Variant, Verdict, Win
from core.dice import ROLLS
from core.game import PLAIN_ROLLS
from tests.core.random_play import random_match

GULBARA = Rules.preset(Variant.GULBARA)
LOST = GULBARA.with_options({"leftover": "lost"})


def engine_view(game):
    """The board with the side that rolls next second, and the steps left with their sign."""
    if not isinstance(game.roll, Run):
        return game.position.swapped(), 0
    if game.roll.inherited:
        return game.position.swapped(), -game.roll.steps
    return game.position, game.roll.steps


@pytest.mark.parametrize("rules", [GULBARA, LOST, GULBARA.with_options({"run": "first"})])
def test_the_engine_follows_runs_as_the_rules_do(rules):
    chance, signs = Random(1), set()
    for _ in range(8):
        before = None
        for action, match in random_match(Match(rules), chance):
            game = match.game
            if isinstance(action, Roll):
                dice = np.array([[action.high, action.low]])
                runs = rolled(no_runs(rules, 1, before.plain_rolls), dice)
                board = game.position
                assert runs[0, STEPS] == getattr(game.roll, "steps", 0)
            elif isinstance(action, Move):
                groups = Groups.of(pack([board]), runs, dice)
                assert groups.counts[0] == len(before.roll.dice)
                after, runs, _ = groups.results(pack([game.seen_by(before.turn)]), np.array([0]))
                board, steps = engine_view(game)
                assert runs[0, STEPS] == steps
                assert game.result or np.array_equal(after, pack([board]))
                signs.add(np.sign(steps))
            before = game
    assert signs == ({0, 1} if rules is LOST else {-1, 0, 1})


def situation(position, roll=None, rules=GULBARA, turns=PLAIN_ROLLS):
    return Situation(Game(rules, rules.position(position), Seat.WHITE, None, roll, turns))


@pytest.mark.parametrize("depth", [0, 2])
def test_a_group_is_played_so_that_the_next_one_can_be(depth):
    # Four sixes follow this five. After 24/19 only three can be played, as 13 is closed.
    asked = situation("24:1,23:1,4:7,3:6/9:7,8:7,1:1", Run.of(5))
    best, worse = judge.plays(asked, depth)
    assert [rated.play.steps[0].start for rated in (best, worse)] == [23, 24]
    assert best.wins > worse.wins + 0.05


def test_steps_that_are_passed_on_can_lose_the_game_at_once():
    # After 24/20 there is no five, and the eight steps left would bear off all eight checkers.
    passed, lost = (
        judge.plays(situation("24:1/3:4,2:4", Run.of(9), rules), 1)[0].wins
        for rules in (GULBARA, LOST)
    )
    assert passed == 0
    assert lost > 0.2


@pytest.mark.parametrize("depth", [0, 1])
def test_whoever_has_played_inherited_steps_rolls_next(depth):
    race = "6:2,5:2,4:2/6:2,5:2,4:1"
    own, inherited = (
        judge.plays(situation(race, Run.of(1, inherited=flag)), depth)[0].wins
        for flag in (False, True)
    )
    assert own < 0.45 < 0.55 < inherited


def test_a_double_is_worth_its_run_only_from_the_fourth_roll():
    def luck_of_one_one(turns):
        asked = situation("24:13,18:1,15:1/24:13,19:1,14:1", turns=turns)
        wins = np.array(judge.rolls(asked))[:, 1]
        return wins[ROLLS.index(Roll(1, 1))] - ODDS @ wins

    assert luck_of_one_one(PLAIN_ROLLS - 1) < 0.03 < 0.08 < luck_of_one_one(PLAIN_ROLLS)


@pytest.mark.parametrize(
    ("position", "verdict"), [("6:4/13:15", Verdict.REFUSE), ("13:15/6:4", Verdict.ACCEPT)]
)
def test_an_offer_to_resign_is_judged_in_the_middle_of_a_run(position, verdict):
    game = situation(position, Run.of(4)).game
    offered = Situation(replace(game, resignation=Resign(Seat.BLACK, Win.SINGLE)))
    assert player.decide(offered, Seat.WHITE, False, Level.MASTER, 60) is verdict


def test_a_rollout_finishes_the_run_first():
    asked = situation("6:5/2:1,1:1", Run.of(5))
    [play] = GULBARA.plays(asked.game.position, asked.game.roll)
    short = replace(asked.game, position=GULBARA.position("6:4/2:1,1:1"))
    [winning] = GULBARA.plays(short.position, short.roll)
    for game, made, wins in (asked.game, play, 0), (short, winning, 1):
        trials = Rollout(Situation(game), engine_replies(GULBARA), 2).after_play(made.position)
        assert trials.chances[:, :4].sum(axis=1) == pytest.approx(wins, abs=0.01)
