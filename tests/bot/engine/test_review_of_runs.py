"""A review of Gul bara: each group is a decision, and a roll's luck counts once."""

import pytest

from bot.engine import judge
from bot.engine.evaluator import ODDS
from bot.engine.outlook import outlook
from bot.engine.recorded_turns import recorded_turns
from bot.engine.review import examine, summarise
from bot.engine.situation import Situation
from core import Move, Roll, Run, Seat
from core.dice import ROLLS
from core.mat import read_match
from core.position_ids import read_position
from tests.core.mat.test_runs import TEXT


@pytest.fixture(scope="module")
def analyses():
    """White's two groups, Black's two inherited ones, and the game's end."""
    turns = recorded_turns(read_match(TEXT.encode()).games[0], 3)
    return examine([*turns[:4], turns[-1]])


def test_only_the_first_group_has_luck_and_none_has_a_cube_decision(analyses):
    first, *later = analyses[:4]
    assert all(isinstance(each.situation.game.roll, Run) for each in later)
    assert [each.luck for each in later] == [0, 0, 0]
    equities = [equity for equity, _wins in judge.rolls(first.situation)]
    assert first.luck == pytest.approx(equities[ROLLS.index(Roll(4, 4))] - ODDS @ equities, 1e-4)
    # The run need not have been blocked, so the roll was lucky and the play is to blame.
    assert first.luck > 0.1
    assert first.decisions[-1].loss > first.luck
    made = [[(one.seat, one.on_cube) for one in each.decisions] for each in later]
    assert made == [[], [(Seat.BLACK, False)], [(Seat.BLACK, False)]]


def test_the_chart_has_a_point_for_each_roll_and_knows_of_inherited_steps(analyses):
    chances = summarise(analyses).chances
    assert len(chances) == 3
    assert chances[1] == pytest.approx(1 - outlook(analyses[2].situation)[1])


@pytest.mark.parametrize("terms", ["", "leftover=lost"])
def test_a_blocked_run_is_worth_what_follows_it(terms):
    situation = Situation(*read_position(f"gulbara 18:1/2:1 4-4 {terms}"))
    assert situation.game.apply(Move()).turn is Seat.BLACK
    assert outlook(situation) == pytest.approx((-1, 0), abs=1e-3)


def test_a_blocked_heir_goes_on_to_roll():
    situation = Situation(*read_position("gulbara 7:1/13:1 6-6 inherited"))
    rolling = situation._replace(game=situation.game.apply(Move()))
    assert outlook(situation) == outlook(rolling)
