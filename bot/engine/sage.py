"""Play backgammon with the bgsage library.

It is only ever asked for the cubeless chances of a board, and for its match equity table. The plays
come from the core and the cube from our own model, so its dice, lost turns, Jacoby rule and beavers
never come into it.
"""

import platform
from itertools import takewhile

import numpy as np

from bot.engine.evaluator import RESULTS, Boards, Chances, Runs
from bot.engine.net import trained
from bot.engine.possible import only_possible
from bot.engine.ranking import Ranked, Ranker
from bot.engine.search import RankRequest
from core import Rules, Variant
from core.games import GAME_SPECS
from core.house_rules import Scoring
from core.position import BAR

GAMES = (Variant.SHORT,)  # those that bgsage plays

# One roll ahead misjudges plays by enough that the second filter has to be wide.
_FILTERS = ((12, 0.16), (8, 0.08))
_SHALLOWER = 0.25
"""Two rolls ahead, one roll ahead still has this weight, as their errors partly cancel."""
_LONGEST_MATCH = 25  # in its table
_MARS, _HOME_MARS = [1, 5], [2, 6]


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
        self._match_chance = native.get_met
        self._by_depth = [native.BearoffStrategy(native.create_strategy(*model), self._bearoff)]
        for plies in (2, 3):
            deeper = native.create_multipy(*model, n_plies=plies, parallel_evaluate=False)
            native.multipy_set_bearoff_db(deeper, self._bearoff)
            deeper.set_cache_enabled(False)  # 32 MB a thread, and answers would depend on the past
            self._by_depth.append(deeper)

    def chances(self, boards: Boards, depth: int) -> Chances:
        """Evaluate the boards at a depth, with every gammon given as a mars.

        Some of these chances are for results that can no longer happen.
        """
        evaluate = self._by_depth[depth].evaluate_board
        found = np.array([evaluate(row, row)["probs"] for row in _sage_boards(boards)], np.float32)
        win, gammon, backgammon, lose_gammon, lose_backgammon = found.T
        chances = np.zeros((len(boards), RESULTS), np.float32)
        chances[:, 0], chances[:, 4] = win - gammon, 1 - win - lose_gammon
        chances[:, 1], chances[:, 5] = gammon - backgammon, lose_gammon - lose_backgammon
        chances[:, 3], chances[:, 7] = backgammon, lose_backgammon
        np.maximum(chances, 0, out=chances)
        chances /= chances.sum(axis=1, keepdims=True)
        return chances

    def match_equities(self) -> dict[tuple[int, int, bool], float]:
        """Return the Kazaross XG2 table, by the trailer's needs, the leader's, and Crawford."""
        chances = {}
        for mine in range(2, _LONGEST_MATCH + 1):
            # Its flag is named for the Crawford game, but asks for the games after that one.
            chances[mine, 1, False] = self._match_chance(mine, 1, True)
            for theirs in range(1, mine):
                chances[mine, theirs, theirs == 1] = self._match_chance(mine, theirs, False)
        return {score: 2 * chance - 1 for score, chance in chances.items()}


class Sage:
    def __init__(self, nets: Nets, rules: Rules) -> None:
        self._nets, self._rules = nets, rules

    def chances(self, boards: Boards, _runs: Runs | None = None, /) -> Chances:
        return self._corrected(self._nets.chances(boards, 0), boards)

    def rank(self, request: RankRequest) -> list[Ranked]:
        position, roll, payoff, depth, keep, deadline, _ = request

        def look_ahead(boards: Boards, ahead: int) -> Chances:
            in_time = takewhile(lambda _: not deadline.passed, boards)
            found = [self._nets.chances(board[None], ahead) for board in in_time]
            chances = np.array(found, np.float32).reshape(-1, RESULTS)
            boards = boards[: len(found)]
            if ahead > 1 and found:
                chances += _SHALLOWER * (self._nets.chances(boards, ahead - 1) - chances)
            return self._corrected(chances, boards)

        ranker = Ranker(self._rules, payoff, self.chances, look_ahead, _FILTERS[:depth])
        return ranker.rank(position, roll, keep)

    def _corrected(self, chances: Chances, boards: Boards) -> Chances:
        """Tell the home mars apart by our own net, and leave no chance to what cannot happen."""
        if self._rules.scoring is Scoring.TRADITIONAL:
            guess = trained(self._rules.variant, self._rules.scoring).chances(boards)
            share = guess[:, _HOME_MARS] / (guess[:, _MARS] + guess[:, _HOME_MARS] + 1e-12)
            chances[:, _HOME_MARS] = chances[:, _MARS] * share
            chances[:, _MARS] *= 1 - share
        return only_possible(chances, boards, GAME_SPECS[self._rules.variant])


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
