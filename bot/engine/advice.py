"""Give hints on plays and the cube, and find the mistakes worth telling a player of."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.base.language import _, figure, mark
from bot.engine import judge
from bot.engine.clues import explain
from bot.engine.judge import Rated
from bot.engine.reasons import Reason
from bot.engine.search import DEEPEST, NO_DEADLINE, Deadline
from bot.engine.situation import Situation
from core import CubeAction, Game, Move, Rules, Step
from core.house_rules import Dice

REAL_MISTAKE = 0.08
_SUSPECT = 0.04  # a loss that is worth a deeper look
_DECIDED = 0.03
"""With less than this chance for one side, a mistake must cost double to be more than noise."""
_HINTS = 3
_ROUNDING = 1e-4
CUBE_CHOICES = {
    None: mark("no double"),
    CubeAction.DOUBLE: mark("double"),
    CubeAction.TAKE: mark("take"),
    CubeAction.PASS: mark("pass"),
}
_CUBE_REASONS = {
    None: mark("A winning chance of {wins} is too little to hand over the cube."),
    CubeAction.DOUBLE: mark("A winning chance of {wins} is enough to raise the stake now."),
    CubeAction.TAKE: mark("With a winning chance of {wins}, playing on costs less than giving up."),
    CubeAction.PASS: mark("With a winning chance of {wins}, giving up costs less than playing on."),
}


class PlayFigures(NamedTuple):
    """This holds what a strong player wants to know of a play."""

    equity: float  # with the cube and the score, where winning the stake is 1
    chances: tuple[float, ...]  # of the eight results
    depth: int  # rolls of look-ahead


class Advice(NamedTuple):
    steps: tuple[Step, ...]
    wins: float  # the mover's chance of winning the game after this play
    loss: float  # equity given up against the best play, where winning the stake is 1
    reason: Reason | None = None  # only the better of two plays has one
    risk: float = 0.0  # the chance of losing more than a single game
    figures: PlayFigures | None = None  # the first release stored none


class Mistake(NamedTuple):
    played: Advice
    better: Advice

    @classmethod
    def of(cls, game: Game, played: Rated, best: Rated) -> "Mistake":
        return cls(_advice(played, best), _advice(best, best, _reason(game, best, played)))


def hint(situation: Situation, seconds: float) -> list[Advice]:
    """Return the best plays of the roll, the first with its reason."""
    ranked = judge.plays(situation, 2, deadline=Deadline.after(seconds))
    return _advised(situation.game, ranked[:_HINTS])


def best_plays(situation: Situation, seconds: float, most: int) -> list[Advice]:
    """Return a longer hint whose plays are all judged at one depth, so that their figures compare.

    A search looks ahead only from plays that are close to the best, so it is run again for others.
    """
    deadline = Deadline.after(seconds)
    ranked = judge.plays(situation, DEEPEST, deadline=deadline)[:most]
    listed = {rated.play.position: rated for rated in ranked}
    for position in reversed(list(listed)):
        if listed[position].depth < DEEPEST:
            for rated in judge.plays(situation, DEEPEST, position, deadline):
                if rated.depth > listed.get(rated.play.position, rated).depth:
                    listed[rated.play.position] = rated
    return _advised(situation.game, sorted(listed.values(), key=lambda rated: -rated.equity))


def _advised(game: Game, ranked: Sequence[Rated]) -> list[Advice]:
    """Give the first play a reason, which says why it beats the second.

    If those two are equal and a later one is a real mistake, it says why it beats that one.
    """
    if not ranked:
        return []
    best, *others = ranked
    if others and loss(others[0], best) < _ROUNDING:
        rivals = [other for other in others if loss(other, best) >= REAL_MISTAKE] or others
    else:
        rivals = others
    reason = _reason(game, best, rivals[0]) if rivals else None
    return [_advice(best, best, reason), *(_advice(other, best) for other in others)]


def mistake(situation: Situation, move: Move, seconds: float) -> Mistake | None:
    """Judge a move from the situation before it. `seconds` bounds only the deepest search."""
    deadline = Deadline.after(seconds)
    if not (compared := suspected(situation, move)):
        return None
    if not deadline.passed:
        compared = compare(situation, move, 2, deadline)
    assert compared
    played, best = compared
    decided = best.wins < _DECIDED or played.wins > 1 - _DECIDED
    if loss(played, best) < REAL_MISTAKE * (2 if decided else 1):
        return None
    return Mistake.of(situation.game, played, best)


def suspected(situation: Situation, move: Move) -> tuple[Rated, Rated] | None:
    """Rate the play made and the best one, if it loses both at a glance and one roll ahead."""
    for depth in (0, 1):
        compared = compare(situation, move, depth)
        if not compared or loss(*compared) < _SUSPECT:
            return None
    return compared


def compare(
    situation: Situation, move: Move, depth: int, deadline: Deadline = NO_DEADLINE
) -> tuple[Rated, Rated] | None:
    """Rate the play made and the best one at equal depth. Return None if there was no choice."""
    left = situation.game.apply(move).seen_by(situation.game.turn)
    ranked = judge.plays(situation, depth, keep=left, deadline=deadline)
    if len(ranked) < 2:
        return None
    played = next(rated for rated in ranked if rated.play.position == left)
    return played, ranked[0]


def loss(played: Rated, best: Rated) -> float:
    return max(0.0, best.equity - played.equity)


def caveats(rules: Rules, wins: Sequence[float]) -> list[str]:
    """Say what could mislead in the chances to win that a hint shows, from the best play down."""
    found = []
    if any(round(better, 3) < round(worse, 3) for better, worse in pairwise(wins)):
        found.append(_("A play that wins more often can be worth less: points count too."))
    if rules.dice is Dice.NAMED:
        found.append(_("These chances assume that later dice are rolled, not named."))
    return found


def _reason(game: Game, better: Rated, other: Rated) -> Reason | None:
    return explain(game.rules, game.position, better.play.position, other.play.position)


def _advice(rated: Rated, best: Rated, reason: Reason | None = None) -> Advice:
    figures = PlayFigures(rated.equity, rated.chances, rated.depth)
    return Advice(rated.play.steps, rated.wins, loss(rated, best), reason, rated.risk, figures)


class CubeAdvice(NamedTuple):
    best: CubeAction | None  # None is to roll without doubling
    margin: float  # what the other choice gives up, where winning the stake is 1
    wins: float  # the deciding player's chance of winning the game
    too_good: bool = False
    """The opponent would pass a double, but playing on for more than a single is worth more."""
    figures: judge.CubeEquities | None = None
    """These are the doubler's, whoever is advised. The first release stored none."""

    @property
    def reason(self) -> str:
        if self.too_good:
            return _(
                "It is too good to double: playing on for more than a single game is worth more."
            )
        return _(_CUBE_REASONS[self.best]).format(wins=figure(self.wins, ".1%"))


def cube_hint(situation: Situation, seconds: float) -> CubeAdvice:
    """Advise the player who must now decide whether to double, or how to answer a double."""
    cube = judge.cube(situation, 2, Deadline.after(seconds))
    return on_answering(cube) if situation.game.doubled else on_doubling(cube)


def on_doubling(cube: judge.CubeEquities) -> CubeAdvice:
    gain = min(cube.take, cube.drop) - cube.no_double
    too_good = cube.no_double > cube.drop + _ROUNDING
    # Waiting may be just as good, but people cash a sure win.
    best = CubeAction.DOUBLE if gain > 0 or (cube.take >= cube.drop and not too_good) else None
    return CubeAdvice(best, abs(gain), cube.wins, too_good, cube)


def on_answering(cube: judge.CubeEquities) -> CubeAdvice:
    best = CubeAction.TAKE if cube.take <= cube.drop else CubeAction.PASS
    return CubeAdvice(best, abs(cube.take - cube.drop), 1 - cube.wins, figures=cube)
