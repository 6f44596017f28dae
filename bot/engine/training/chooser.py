"""Choose the net's plays on many boards at once, in compiled code."""

from collections.abc import Iterator

import numpy as np

from bot.engine.batch_moves import DICE, first_best
from bot.engine.evaluator import RESULTS, Boards, Chances
from bot.engine.net import Floats, Layers, forward, softmax
from bot.engine.pruning import FOR_PLAY, Breadth, kept
from bot.engine.runs import Groups, Results, rolled
from bot.engine.training.compiled import TRADITIONAL, Integers, Terms, first_layer
from bot.engine.training.moves import MOST_PLAYS, list_plays, move_rules
from core import Variant, Win
from core.games import GAME_SPECS
from core.house_rules import Scoring
from core.position import BAR


class Chooser:
    """This plays by a net. A small `pruning` net may first drop the plays that cannot be best."""

    def __init__(
        self,
        variant: Variant,
        layers: Layers,
        pruning: Layers | None = None,
        breadth: Breadth = FOR_PLAY,
    ) -> None:
        spec = GAME_SPECS[variant]
        self.long, self._runs, self._rules = not spec.hits, spec.runs, move_rules(spec)
        self._layers, self._pruning, self._breadth = layers, pruning, breadth
        self._plays = np.empty((MOST_PLAYS, 2, BAR + 1), np.int8)
        scorings = Scoring.TOURNAMENT, Scoring.TRADITIONAL
        points = np.array([[win.points(variant, by) for win in Win] for by in scorings], np.float32)
        self._payoffs = np.hstack([points, -points])

    def chances(self, boards: Boards, terms: Terms) -> Chances:
        return softmax(*self._outputs(self._layers, boards, terms))

    def equities(self, chances: Chances, terms: Terms) -> Floats:
        return np.asarray(np.where(terms[:, TRADITIONAL], *(self._payoffs[::-1] @ chances.T)))

    def merits(self, plays: Results) -> Floats:
        """Return each play's equity for the side that made it."""
        return plays.signs * self.equities(self.chances(plays.boards, plays.runs), plays.runs)

    def after_rolling(self, boards: Boards, terms: Terms, dice: Integers) -> Groups:
        """Return what is played first once each board's first side has rolled."""
        return Groups.of(boards, rolled(terms, dice) if self._runs else terms, dice)

    def plays(self, groups: Groups) -> Iterator[tuple[slice, Results, Integers]]:
        """Yield some of the groups' rows, their plays, and where each group's plays start."""
        done = 0
        while done < len(groups.boards):
            boards, dice, counts, _ = groups.part(slice(done, None))
            starts = list_plays(boards, dice, counts, self._rules, self._plays)
            part = slice(done, done + len(starts) - 1)
            yield part, groups.part(part).results(self._plays[: starts[-1]], starts[:-1]), starts
            done = part.stop

    def best(self, groups: Groups, payoff: Chances | None = None) -> tuple[Boards, Terms, Chances]:
        """Return what the best play of each group leaves, and its chances.

        Plays are weighed by the `payoff`, or without one by their points.
        """
        after, terms = np.empty_like(groups.boards), np.empty_like(groups.runs)
        best = np.empty((len(after), RESULTS), np.float32)
        for part, plays, starts in self.plays(groups):
            if self._pruning:
                scores = self._outputs(self._pruning, plays.boards, plays.runs)[0][:, 0]
                rows = kept(plays.boards, plays.signs * scores, starts[:-1], self._breadth)
                plays, starts = plays.take(rows), rows.searchsorted(starts)
            chances = self.chances(plays.boards, plays.runs)
            merits = self.equities(chances, plays.runs) if payoff is None else chances @ payoff
            top = first_best(plays.signs * merits, starts[:-1])
            after[part], terms[part], best[part] = plays.boards[top], plays.runs[top], chances[top]
        return after, terms, best

    def every_roll(
        self, boards: Boards, terms: Terms, payoff: Chances | None = None
    ) -> tuple[Boards, Chances]:
        """Return the best first play of each board with each roll in turn, and its chances."""
        dice = np.tile(DICE, (len(boards), 1))
        boards, terms = boards.repeat(len(DICE), axis=0), terms.repeat(len(DICE), axis=0)
        after, _, chances = self.best(self.after_rolling(boards, terms, dice), payoff)
        return after, chances

    def _outputs(self, layers: Layers, boards: Boards, terms: Terms) -> tuple[Floats, Integers]:
        hidden = np.empty((len(boards), layers[0].shape[1]), np.float32)
        possible = first_layer(boards, self.long, terms, layers[0], hidden)
        return forward(hidden, layers), possible
