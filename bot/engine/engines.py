"""Choose the engines that can play a game."""

import logging
from functools import cache
from typing import Protocol

from bot.engine import net, sage
from bot.engine.bearoff import WithBearoff
from bot.engine.evaluator import Boards, Chances, Evaluator, Runs
from bot.engine.heuristic import HeuristicEvaluator
from bot.engine.pruning import pruning_net
from bot.engine.ranking import Ranked
from bot.engine.search import RankRequest, Search
from core import Rules, Variant
from core.games import GAME_SPECS

logger = logging.getLogger(__name__)


class Engine(Evaluator, Protocol):
    """This evaluates boards, and ranks plays with its own kind of look-ahead."""

    def rank(self, request: RankRequest) -> list[Ranked]:
        """Rank the plays as `Search.rank` does."""


class OwnEngine:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def chances(self, boards: Boards, runs: Runs | None = None, /) -> Chances:
        return own_evaluator(self._rules).chances(boards, runs)

    def rank(self, request: RankRequest) -> list[Ranked]:
        position, roll, payoff, depth, keep, deadline, plain_rolls = request
        pruning = pruning_net(self._rules.variant, self._rules.scoring)
        search = Search(self, self._rules, payoff, deadline, pruning)
        return search.rank(position, roll, depth, keep, plain_rolls)


def own_evaluator(rules: Rules) -> Evaluator:
    """Return the game's own net, or the heuristic if it has none. Another game's would mislead."""
    if rules.variant in net.GAMES:
        return net.trained(rules.variant, rules.scoring)
    return WithBearoff(HeuristicEvaluator(GAME_SPECS[rules.variant]))


def engines(rules: Rules) -> list[Engine]:
    """Return the engines that play this game, the strongest first."""
    if nets := sage_nets(rules.variant):
        return [sage.Sage(nets, rules), OwnEngine(rules)]
    return [OwnEngine(rules)]


def sage_nets(variant: Variant) -> sage.Nets | None:
    """Return bgsage's nets, if it plays this game and can run here."""
    return _sage_nets() if variant in sage.GAMES else None


@cache
def _sage_nets() -> sage.Nets | None:
    try:
        return sage.Nets()
    except Exception as error:
        logger.warning("Our own net plays backgammon, as bgsage cannot run here: %s", error)
        return None
