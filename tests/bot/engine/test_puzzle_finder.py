from itertools import islice, pairwise
from random import Random

import pytest

from bot.engine import puzzles
from bot.engine.evaluator import pack
from bot.engine.net import trained
from bot.engine.pruning import pruning_net
from bot.engine.search import DEEPEST, Search, points_payoff
from core import LONG, SHORT, Rules, Variant

SEED = "20447-long-traditional-ahead-yes"


def test_the_best_play_beats_every_legal_one_by_a_search_with_no_filter():
    found = puzzles.find(LONG, SEED)
    payoff = points_payoff(LONG)
    plays = LONG.plays(found.position, found.roll)

    def searched(pruning):
        search = Search(trained(LONG.variant, LONG.scoring), LONG, payoff, pruning=pruning)
        chances = search._look_ahead(pack([play.position for play in plays]), DEEPEST, payoff)
        return dict(zip((play.steps for play in plays), chances @ payoff, strict=True))

    unpruned, worth = searched(None), searched(pruning_net(LONG.variant, LONG.scoring))
    best = worth[found.best.steps]
    assert unpruned[found.best.steps] - sorted(unpruned.values())[-2] >= puzzles.MARGIN
    assert len({choice.steps for choice in found.choices}) >= 3
    for choice in found.choices:
        assert choice.loss == pytest.approx(best - worth[choice.steps], abs=0.002)


def test_a_seed_always_gives_the_same_puzzle():
    first, again, other = (
        puzzles.find(SHORT, f"{day}-short-tournament") for day in (20451, 20451, 20452)
    )
    assert first == again != other


def test_the_search_gives_up_in_the_end(monkeypatch):
    monkeypatch.setattr(puzzles, "MARGIN", 9)
    monkeypatch.setattr(puzzles, "_MOST_POSITIONS", 20)
    assert puzzles.find(LONG, SEED) is None


def test_a_puzzle_of_gul_bara_is_a_plain_roll_at_a_time_when_doubles_run():
    rules = Rules.preset(Variant.GULBARA)
    games = [game for game, _ranked in islice(puzzles._positions(rules, Random(1)), 40)]
    assert max(later.turns_played - game.turns_played for game, later in pairwise(games)) > 1
    for game in games:
        shown = puzzles.Puzzle(rules, game.position, game.roll, ()).game
        assert (shown.plain_rolls, game.plain_rolls, game.roll.is_double) == (0, 0, False)
