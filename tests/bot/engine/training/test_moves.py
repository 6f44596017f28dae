import numpy as np
import pytest

from bot.engine.evaluator import pack
from core import LONG, Rules, Run, Variant
from core.dice import ROLLS
from core.games import GAME_SPECS
from tests.bot.engine.positions import legal_results, positions, unpacked

pytest.importorskip("numba")
from bot.engine.training.moves import MOST_PLAYS, list_plays, move_rules

DICE = np.array([(roll.low, roll.high) for roll in ROLLS])
COUNTS = np.array([len(roll.dice) for roll in ROLLS])


@pytest.mark.parametrize("rules", [Rules(variant) for variant in Variant])
def test_the_trainers_plays_are_the_cores(rules):
    out = np.empty((MOST_PLAYS, 2, 26), np.int8)
    spec = GAME_SPECS[rules.variant]
    rolls = [*ROLLS, *(Run.of(steps) for steps in (1, 6, 11, 21) if spec.runs)]
    dice = np.array([(roll.low, roll.high) for roll in rolls])
    counts = np.array([len(roll.dice) for roll in rolls])
    for position in positions(rules):
        starts = list_plays(pack([position] * len(rolls)), dice, counts, move_rules(spec), out)
        for roll, start, end in zip(rolls, starts[:-1], starts[1:], strict=True):
            expected = legal_results(rules, position, roll)
            assert unpacked(out[start:end]) == expected, f"{position} {roll}"


def test_listing_stops_at_the_last_board_that_fits():
    out = np.empty((3, 2, 26), np.int8)
    boards, rules = pack([LONG.start] * len(ROLLS)), move_rules(GAME_SPECS[LONG.variant])
    assert list_plays(boards, DICE, COUNTS, rules, out).tolist() == [0, 1, 2, 3]
