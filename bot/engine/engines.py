"""Which engines can play a game."""

import logging
from functools import cache
from typing import Protocol

from bot.engine import sage
from bot.engine.evaluator import Boards, Chances, Evaluator
from bot.engine.search import Ranked, Search
from bot.engine.trained import trained
from core import Position, Roll, Rules, Variant

logger = logging.getLogger(__name__)


class Engine(Evaluator, Protocol):
    """An evaluator with its own way of looking ahead."""

    def rank(
        self,
        position: Position,
        roll: Roll,
        payoff: Chances,
        depth: int,
        keep: Position | None,
        deadline: float,
    ) -> list[Ranked]:
        """As `Search.rank`."""


class OwnNet:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def chances(self, boards: Boards, /) -> Chances:
        return trained(self._rules.variant, self._rules.scoring).chances(boards)

    def rank(
        self,
        position: Position,
        roll: Roll,
        payoff: Chances,
        depth: int,
        keep: Position | None,
        deadline: float,
    ) -> list[Ranked]:
        return Search(self, self._rules, payoff, deadline).rank(position, roll, depth, keep)


def engines(rules: Rules) -> list[Engine]:
    """The strongest first."""
    if rules.variant is Variant.SHORT and (nets := _sage_nets()):
        return [sage.Sage(nets, rules), OwnNet(rules)]
    return [OwnNet(rules)]


@cache
def _sage_nets() -> sage.Nets | None:
    try:
        return sage.Nets()
    except Exception as error:
        logger.warning("Our own net plays backgammon, as bgsage cannot run here: %s", error)
        return None
