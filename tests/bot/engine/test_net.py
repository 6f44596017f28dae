import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from bot.engine.evaluator import ODDS, pack
from bot.engine.net import WEIGHTS, trained
from bot.engine.search import Search, points_payoff
from core import LONG, SHORT, Position, Rules, Variant
from core.games import GAME_SPECS
from core.house_rules import Scoring
from core.scoring import Win, possible_wins
from tests.bot.engine.positions import positions


def chances(rules, found):
    return trained(rules.variant, rules.scoring).chances(pack(found))


@pytest.mark.parametrize("rules", [*map(Rules.preset, Variant)])
def test_all_the_chances_go_to_results_that_can_still_happen(rules):
    found = positions(rules)
    for position, row in zip(found, chances(rules, found), strict=True):
        can_be_hit = GAME_SPECS[rules.variant].hits and rules.in_contact(position)
        losers = (position.theirs, position.mine)
        possible = [win in possible_wins(side, can_be_hit) for side in losers for win in Win]
        assert row.min() >= 0
        assert row[possible].sum() == pytest.approx(1, abs=1e-5)
        assert not row[np.logical_not(possible)].any()


@pytest.mark.parametrize("rules", [LONG, SHORT])
@pytest.mark.parametrize("loser", ["13:14", "18:1,6:14", "7:1,6:14", "6:15", "19:1,6:14"])
def test_a_finished_game_has_one_result(rules, loser):
    position = Position.parse(f"-/{loser}")
    expected = [win is Win.against(position.theirs) for win in Win] + [False] * 4
    assert chances(rules, [position])[0].tolist() == expected


@pytest.mark.parametrize("rules", [LONG, SHORT])
def test_the_first_to_roll_is_a_small_favourite(rules):
    payoff = points_payoff(rules)
    by_roll = Search(trained(rules.variant, rules.scoring), rules, payoff).by_roll(rules.start)
    assert 0.5 < (ODDS @ by_roll)[:4].sum() < 0.65


def test_a_sure_loser_avoids_a_home_mars_only_where_it_costs_more():
    boards = pack([Position.parse("2:4,1:4/12:3,10:2,8:2,6:4,5:4")])
    home_mars = {
        scoring: trained(Variant.LONG, scoring).chances(boards)[0, 2] for scoring in Scoring
    }
    assert home_mars[Scoring.TRADITIONAL] < home_mars[Scoring.TOURNAMENT]


def test_the_weights_are_under_five_megabytes():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 5_000_000


def test_a_game_opens_no_other_games_weights():
    code = """
import sys
sys.addaudithook(lambda event, args: event == "open" and print(args[0]))
from bot.app import features
from bot.engine.player import Level, Situation, decide
from core import *
game = Game.start(LONG, Seat.WHITE).apply(Roll(2, 1))
decide(Situation(game), Seat.WHITE, False, Level.MASTER, 9)
"""
    run = subprocess.run([sys.executable, "-c", code], cwd=WEIGHTS.parents[2], capture_output=True)
    opened = {Path(line).name for line in run.stdout.decode().splitlines() if line.endswith(".npz")}
    assert opened == {"long.npz", "long-pruning.npz"}


def test_playing_does_not_import_the_trainers_compiler():
    code = "import sys, bot.engine.search, bot.engine.net; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=WEIGHTS.parents[2]).returncode == 0
