"""Play backgammon with the bgsage library.

It is only ever asked for the cubeless chances of a board. The plays come from the core and the
cube from our own model, so its dice, lost turns, Jacoby rule and beavers never come into it.
"""

import platform
from itertools import takewhile

import numpy as np

from bot.engine.evaluator import RESULTS, Boards, Chances, pack
from bot.engine.net import trained
from bot.engine.search import Ranked, RankRequest, Search, rank_plays
from core import Rules, Variant
from core.house_rules import Scoring
from core.position import BAR, CHECKERS, FIRST_QUARTER, OFF

GAMES = (Variant.SHORT,)  # those that bgsage plays

_FILTERS = ((10, 0.16), (5, 0.05))
_MARS, _HOME_MARS, _GAMMONED = [1, 5], [2, 6], [5, 6, 7]
_IN_DOUBT = 0.005


class Nets:
    """This holds bgsage's evaluator for each depth, on one thread. Raises where it cannot run."""

    def __init__(self) -> None:
        _check_processor()
        # Its Python wrapper starts two threads at least, and cannot stop between plays.
        import bgbot_cpp as native
        from bgsage.weights import bearoff_db_path, default_weights

        weights = default_weights()
        model = weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list
        self._bearoff = native.BearoffDB()  # the evaluators point to it, and do not keep it alive
        if not self._bearoff.load(bearoff_db_path()):
            raise OSError("its bear-off table cannot be read")
        self._by_depth = [native.BearoffStrategy(native.create_strategy(*model), self._bearoff)]
        for plies in (2, 3):
            deeper = native.create_multipy(*model, n_plies=plies, parallel_evaluate=False)
            native.multipy_set_bearoff_db(deeper, self._bearoff)
            deeper.set_cache_enabled(False)  # 32 MB a thread, and answers would depend on the past
            self._by_depth.append(deeper)

    def chances(self, boards: Boards, depth: int) -> Chances:
        """Evaluate the boards at a depth, with every gammon given as a mars."""
        evaluate = self._by_depth[depth].evaluate_board
        found = np.array([evaluate(row, row)["probs"] for row in _sage_boards(boards)], np.float32)
        win, gammon, backgammon, lose_gammon, lose_backgammon = found.T
        # Its net for races sees backgammons that can no longer happen.
        my_rear, their_rear = (BAR - (boards[:, :, ::-1] > 0).argmax(axis=2)).T
        contact = my_rear + their_rear > BAR
        backgammon *= contact | (their_rear >= FIRST_QUARTER)
        lose_backgammon *= contact | (my_rear >= FIRST_QUARTER)
        chances = np.zeros((len(boards), RESULTS), np.float32)
        chances[:, 0], chances[:, 4] = win - gammon, 1 - win - lose_gammon
        chances[:, 1], chances[:, 5] = gammon - backgammon, lose_gammon - lose_backgammon
        chances[:, 3], chances[:, 7] = backgammon, lose_backgammon
        np.maximum(chances, 0, out=chances)
        chances /= chances.sum(axis=1, keepdims=True)
        return chances


class Sage:
    def __init__(self, nets: Nets, rules: Rules) -> None:
        self._nets, self._rules = nets, rules

    def chances(self, boards: Boards, /) -> Chances:
        return self._with_own_net(self._nets.chances(boards, 0), boards)

    def rank(self, request: RankRequest) -> list[Ranked]:
        position, roll, payoff, depth, keep, deadline = request
        if self._rules.in_contact(position):
            return self._rank_by_nets(request)
        # Our own search wastes no pips in a race, but the deeper one saves more gammons.
        if depth > 1 and not position.mine[OFF] and (ranked := self._rank_by_nets(request)):
            gammoned = ranked[0].chances[_GAMMONED].sum()
            if _IN_DOUBT < gammoned < 1 - _IN_DOUBT:
                return ranked
        return Search(self, self._rules, payoff, deadline).rank(position, roll, depth, keep)

    def _rank_by_nets(self, request: RankRequest) -> list[Ranked]:
        position, roll, payoff, depth, keep, deadline = request
        plays = self._rules.plays(position, roll)
        if not plays:
            return []
        boards = pack([play.position for play in plays])

        def look_ahead(rivals: list[int], ahead: int) -> dict[int, Chances]:
            in_time = takewhile(lambda _: not deadline.passed, boards[rivals])
            found = [self._nets.chances(board[None], ahead) for board in in_time]
            if not found:
                return {}
            done = rivals[: len(found)]
            completed = self._with_own_net(np.concatenate(found), boards[done])
            return dict(zip(done, completed, strict=True))

        return rank_plays(plays, self.chances(boards), payoff, _FILTERS[:depth], keep, look_ahead)

    def _with_own_net(self, chances: Chances, boards: Boards) -> Chances:
        """Correct the chances by our own net, which knows finished games and the home mars."""
        own = trained(self._rules.variant, self._rules.scoring)
        if self._rules.scoring is Scoring.TRADITIONAL:
            guess = own.chances(boards)
            share = guess[:, _HOME_MARS] / (guess[:, _MARS] + guess[:, _HOME_MARS] + 1e-12)
            chances[:, _HOME_MARS] = chances[:, _MARS] * share
            chances[:, _MARS] *= 1 - share
        over = (boards[:, :, OFF] == CHECKERS).any(axis=1)
        if over.any():
            chances[over] = own.chances(boards[over])
        return chances


def _sage_boards(boards: Boards) -> list[list[int]]:
    """Convert boards to bgsage's rows: their bar, the points (theirs negative), the mover's bar."""
    rows = boards[:, 0] - boards[:, 1, ::-1]
    rows[:, 0], rows[:, BAR] = boards[:, 1, BAR], boards[:, 0, BAR]
    return list(rows.tolist())


def _check_processor() -> None:
    """Refuse an x86 without AVX2, on which bgsage would kill the process."""
    if platform.machine().lower() in ("x86_64", "amd64"):
        simd = np.show_config(mode="dicts")["SIMD Extensions"]
        if not {"AVX2", "X86_V3"} & {*simd.get("baseline", ()), *simd.get("found", ())}:
            raise OSError("this processor has no AVX2")
