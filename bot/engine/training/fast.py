"""Lend the trainer's compiled code to rollouts and benchmarks, which it makes faster."""

import numpy as np

from bot.engine.bearoff import WithBearoff, both_home
from bot.engine.evaluator import ODDS, Boards, Chances, Runs
from bot.engine.net import WEIGHTS, Layers, load_layers
from bot.engine.pruning import pruning_layers
from bot.engine.replies import best_replies
from bot.engine.rollout import Replies
from bot.engine.training.chooser import Chooser
from bot.engine.training.compiled import TRADITIONAL, Terms, usual_terms
from core import Rules
from core.games import GAME_SPECS
from core.house_rules import Scoring


def compiled_replies(rules: Rules) -> Replies:
    """Return what a rollout plays by, for a game whose net has a pruning net, and no runs."""
    pruning, usual = pruning_layers(rules.variant), Rules(rules.variant)
    if not pruning or GAME_SPECS[rules.variant].runs:
        raise ValueError(f"it does not play the game {rules.variant}")
    if (rules.fence, rules.fence_in_passing) != (usual.fence, usual.fence_in_passing):
        raise ValueError("it knows only fence=ahead with fence-in-passing=yes")
    return CompiledNet(rules, load_layers(WEIGHTS / f"{rules.variant}.npz"), pruning).best_replies


class CompiledNet:
    """This is a net under one set of rules, whose fence must be the usual one."""

    def __init__(self, rules: Rules, layers: Layers, pruning: Layers | None = None) -> None:
        self._rules, self._chooser = rules, Chooser(rules.variant, layers, pruning)
        self._traditional = rules.scoring is Scoring.TRADITIONAL

    def chances(self, boards: Boards, _runs: Runs | None = None, /) -> Chances:
        return self._chooser.chances(np.ascontiguousarray(boards), self._terms(boards))

    def best_replies(
        self, boards: Boards, payoff: Chances, _plain_rolls: int = 0
    ) -> tuple[Boards, Chances]:
        """Answer as `replies.best_replies` does, with the bear-off table once it applies."""
        plays, chances = self._chooser.every_roll(boards, self._terms(boards), payoff)
        home = both_home(plays).reshape(-1, len(ODDS)).any(axis=1)
        if home.any():
            rows = home.repeat(len(ODDS))
            exact = best_replies(self._rules, WithBearoff(self), None, boards[home], payoff)
            plays[rows], chances[rows] = exact
        return plays, chances

    def _terms(self, boards: Boards) -> Terms:
        terms = usual_terms(len(boards))
        terms[:, TRADITIONAL] = self._traditional
        return terms
