import numpy as np
import pytest

from bot.engine.evaluator import pack
from bot.engine.features import INPUTS, RUN_INPUTS, SCALE, describe_all
from bot.engine.net import WEIGHTS, Net, load_layers
from bot.engine.possible import only_possible
from core import LONG, SHORT, Rules, Variant
from core.games import GAME_SPECS
from core.house_rules import Scoring
from tests.bot.engine.positions import positions

pytest.importorskip("numba")
from bot.engine.training.chooser import Chooser
from bot.engine.training.compiled import TRADITIONAL, scaled_inputs, usual_terms

pytestmark = pytest.mark.parametrize(
    "rules",
    [
        *(rules.with_options({"scoring": by}) for rules in (LONG, SHORT) for by in Scoring),
        Rules(Variant.GULBARA),
        Rules(Variant.HYPER),
    ],
)


def boards_and_terms(rules):
    boards = pack(positions(Rules.preset(rules.variant)))
    terms = usual_terms(len(boards))
    terms[:, TRADITIONAL] = rules.scoring is Scoring.TRADITIONAL
    if GAME_SPECS[rules.variant].runs:
        rng = np.random.default_rng(1)
        terms[:, :TRADITIONAL] = rng.integers([-24, 0, 0], [21, 6, 2], (len(boards), 3))
    return boards, terms


def test_the_trainer_sees_the_inputs_that_the_player_sees(rules):
    (boards, terms), spec = boards_and_terms(rules), GAME_SPECS[rules.variant]
    width, traditional = RUN_INPUTS if spec.runs else INPUTS, rules.scoring is Scoring.TRADITIONAL
    inputs, possible = scaled_inputs(boards, not spec.hits, terms, width)
    expected, expected_possible = describe_all(boards, not spec.hits, traditional, width, terms)
    assert np.array_equal(inputs, expected.T * SCALE[:width])
    assert np.array_equal(possible, expected_possible)


def test_the_trainer_gives_the_chances_that_the_player_gives(rules):
    (boards, terms), spec = boards_and_terms(rules), GAME_SPECS[rules.variant]
    layers = load_layers(WEIGHTS / f"{rules.variant}.npz")
    expected = Net(layers, rules.variant, rules.scoring).chances(boards, terms)
    found = Chooser(rules.variant, layers).chances(boards, terms)
    assert only_possible(found, boards, spec) == pytest.approx(expected, abs=1e-4)
