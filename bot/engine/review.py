"""Review a game: examine each of its turns separately, and then sum them up."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.engine import judge
from bot.engine.advice import CubeAdvice, Mistake, loss, on_answering, on_doubling
from bot.engine.grading import grade_cube, grade_play
from bot.engine.match_equity import stakes_of
from bot.engine.outlook import outlook
from bot.engine.performance import BLUNDER, ERROR, Performance, Tallies, Tally, error_rate, total
from bot.engine.recorded_turns import RecordedTurn
from bot.engine.situation import Situation
from core import CubeAction, Game, Move, Roll, Run, Seat
from core.dice import ROLLS
from core.house_rules import Dice, NextGame, Opening

_CLOSE_CUBE = 0.16
"""The error rate counts not doubling as a decision only when a double is this near."""
# PR leaves out a choice that makes no difference, a double that is far off, and one in a lost game.
_NO_DIFFERENCE, _FAR_OFF, _HOPELESS = 0.001, 0.2, -0.9
_ALTERNATIVES = 8
_WIN_ONLY_SCALE = 1.5
"""Mistakes cost less in a 1 point match, where gammons do not count, so PR is scaled up there."""


class CubeMistake(NamedTuple):
    played: CubeAction | None  # None is to roll without doubling
    advice: CubeAdvice


class Alternative(NamedTuple):
    move: Move
    loss: float


class Blunder(NamedTuple):
    """This is a decision that lost `ERROR` or more."""

    seat: Seat
    turn: int  # from 1, counting both players' turns; also its index in `Review.chances`
    game: Game  # just before the decision
    loss: float
    mistake: Mistake | CubeMistake
    alternatives: tuple[Alternative, ...] = ()
    """If it lost `BLUNDER` or more, these are the next best plays, with all that are no error."""


class Review(NamedTuple):
    """This sums up one game. The first release stored only the first three fields."""

    chances: tuple[float, ...]
    """These are White's chances at the start and after each turn. The last is the result."""
    players: tuple[Performance, Performance]  # by seat
    blunders: tuple[Blunder, ...]  # the costliest first
    tallies: tuple[Tallies, Tallies] | None = None  # by seat
    start: Situation | None = None
    match_chances: tuple[float, ...] = ()
    """These are White's chances of winning the match, if it is to more than a point."""

    def situation(self, game: Game) -> Situation:
        """Put a moment of this game at the score of its match."""
        return self.start._replace(game=game) if self.start else Situation(game)


class Decision(NamedTuple):
    seat: Seat
    loss: float
    figures: judge.Rated | judge.CubeEquities
    """These are of the play that was made, or the doubler's."""
    better: judge.Rated | None = None
    """This is the best play, if the one made was worse by however little."""
    blunder: Blunder | None = None
    in_error_rate: bool = True
    in_pr: bool = True

    @property
    def on_cube(self) -> bool:
        return isinstance(self.figures, judge.CubeEquities)


class TurnAnalysis(NamedTuple):
    situation: Situation  # as the turn began
    chance: float  # White's of winning the game, then
    match_chance: float | None
    luck: float | None
    decisions: tuple[Decision, ...] = ()


def examine(turns: Sequence[RecordedTurn]) -> list[TurnAnalysis]:
    """Analyse each turn independently, so that a game can be examined in parts."""
    return [_examine(turn) for turn in turns]


def summarise(
    analyses: Sequence[TurnAnalysis], shown: Collection[Seat] = tuple(Seat), win_only: bool = False
) -> Review:
    """Sum up the analyses of all of a game's turns, keeping the mistakes of the `shown` seats."""
    decisions = [decision for analysis in analyses for decision in analysis.decisions]
    blunders = [
        decision.blunder for decision in decisions if decision.blunder and decision.seat in shown
    ]

    def performance(seat: Seat) -> Performance:
        losses = [each.loss for each in decisions if each.seat is seat and each.in_error_rate]
        luck = sum(each.luck or 0.0 for each in analyses if each.situation.game.turn is seat)
        rolled = all(analysis.luck is not None for analysis in analyses)
        return Performance(
            error_rate(sum(losses), len(losses)), len(losses), luck if rolled else None
        )

    def tallies(seat: Seat) -> Tallies:
        own = [each for each in decisions if each.seat is seat and each.in_pr]
        return Tallies._make(
            total(_tally(each.loss, win_only) for each in own if each.on_cube is on_cube)
            for on_cube in (False, True)
        )

    charted = _one_for_each_turn(analyses)
    return Review(
        tuple(analysis.chance for analysis in charted),
        (performance(Seat.WHITE), performance(Seat.BLACK)),
        tuple(sorted(blunders, key=lambda blunder: -blunder.loss)),
        (tallies(Seat.WHITE), tallies(Seat.BLACK)),
        analyses[0].situation,
        tuple(each.match_chance for each in charted if each.match_chance is not None),
    )


def _one_for_each_turn(analyses: Sequence[TurnAnalysis]) -> list[TurnAnalysis]:
    """Keep only the first part of a turn that a beaver or a run has split, and the game's end.

    Inherited steps are the first part of their heir's turn.
    """
    turns = groupby(analyses[:-1], lambda analysis: analysis.situation.game.turns_played)
    return [*(next(parts) for _played, parts in turns), analyses[-1]]


def _tally(lost: float, win_only: bool) -> Tally:
    scaled = lost * _WIN_ONLY_SCALE if win_only else lost
    return Tally(scaled, 1, int(ERROR <= lost < BLUNDER), int(lost >= BLUNDER))


def _examine(turn: RecordedTurn) -> TurnAnalysis:
    situation, actions = turn.situation, turn.actions
    game = situation.game
    luck = 0.0 if game.rules.dice is Dice.ROLLED else None
    if result := game.result:
        points = result.points if result.winner is Seat.WHITE else -result.points
        after = (stakes_of(situation, Seat.WHITE).worth(points) + 1) / 2
        won = float(result.winner is Seat.WHITE)
        return TurnAnalysis(situation, won, after if situation.length > 1 else None, luck)
    decisions = list(_cube_decisions(situation, actions))
    rolling = situation
    for action in actions:
        if isinstance(action, Roll):
            rolling = situation._replace(game=game)
        elif isinstance(action, Move) and not turn.by_engine:
            decisions += _checker_decision(situation._replace(game=game), action)
        game = game.apply(action)
    if isinstance(situation.game.roll, Run):
        # The luck of a whole run was counted with the roll that began it.
        equity, wins = outlook(situation)
    else:
        outcomes = dict(zip(ROLLS, judge.rolls(rolling), strict=True))
        throws = _throws(situation)
        equity, wins = (sum(outcomes[roll][n] for roll in throws) / len(throws) for n in (0, 1))
        for action in actions:
            if isinstance(action, Roll) and luck is not None:
                luck = (outcomes[action][0] - equity) * rolling.game.stake
    mover = situation.game.turn
    in_match = _whites(_match_chance(rolling, equity), mover) if situation.length > 1 else None
    return TurnAnalysis(situation, _whites(wins, mover), in_match, luck, tuple(decisions))


def _match_chance(situation: Situation, equity: float) -> float:
    """Turn an equity of the player on turn into their chance of winning the match."""
    stakes = stakes_of(situation, situation.game.turn)
    lost = stakes.worth(-stakes.cube)
    return (lost + (equity + 1) / 2 * (stakes.cash - lost) + 1) / 2


def _whites(chance: float, seat: Seat) -> float:
    """Turn a seat's chance into White's, to as many places as are worth storing."""
    return round(min(1.0, max(0.0, chance if seat is Seat.WHITE else 1 - chance)), 7)


def _throws(situation: Situation) -> list[Roll]:
    """List a turn's equally likely throws. The one that decides who starts is never a double."""
    game = situation.game
    thrown_for = situation.score == (0, 0) or game.rules.next_game is NextGame.THROW
    opening = not game.turns_played and game.rules.opening is Opening.PLAY and thrown_for
    faces = range(1, 7)
    return [Roll(one, two) for one in faces for two in faces if one != two or not opening]


def _checker_decision(situation: Situation, move: Move) -> Iterator[Decision]:
    if not (graded := grade_play(situation, move)):
        return
    game, (played, ranked) = situation.game, graded
    best, blunder = ranked[0], None
    if (lost := loss(played, best)) >= ERROR:
        blunder = _blunder(game, lost, Mistake.of(game, played, best))
    if blunder and lost >= BLUNDER:
        alternatives = (
            Alternative(Move.of(rated.play), round(loss(rated, best), 4))
            for place, rated in enumerate(ranked[1:])
            if place < _ALTERNATIVES or loss(rated, best) < ERROR
        )
        blunder = blunder._replace(alternatives=tuple(alternatives))
    matters = loss(ranked[-1], best) >= _NO_DIFFERENCE
    better = best if lost >= _NO_DIFFERENCE else None
    yield Decision(game.turn, lost, played, better, blunder, in_pr=matters)


def _cube_decisions(
    situation: Situation, actions: Sequence[CubeAction | Roll | Move]
) -> Iterator[Decision]:
    game = situation.game
    doubled = CubeAction.DOUBLE in actions
    if not doubled and not (actions and situation.may_double):
        return
    cube = grade_cube(situation, doubled)
    advice = on_doubling(cube)
    choice = _cube_choice(game, CubeAction.DOUBLE if doubled else None, advice)
    choice = choice._replace(
        in_error_rate=bool(doubled or advice.best or advice.margin < _CLOSE_CUBE),
        in_pr=choice.loss >= _NO_DIFFERENCE or not _is_obvious(cube),
    )
    if choice.in_error_rate or choice.in_pr:
        yield choice
    for answer in (CubeAction.TAKE, CubeAction.PASS):
        if answer in actions:
            choice = _cube_choice(game.apply(CubeAction.DOUBLE), answer, on_answering(cube))
            yield choice._replace(in_pr=abs(cube.take - cube.drop) >= _NO_DIFFERENCE)


def _is_obvious(cube: judge.CubeEquities) -> bool:
    return (
        abs(cube.no_double - cube.take) < _NO_DIFFERENCE
        or cube.no_double - min(cube.take, cube.drop) > _FAR_OFF
        or max(cube.no_double, cube.take) < _HOPELESS
    )


def _cube_choice(game: Game, played: CubeAction | None, advice: CubeAdvice) -> Decision:
    lost = 0.0 if played is advice.best else advice.margin
    blunder = _blunder(game, lost, CubeMistake(played, advice)) if lost >= ERROR else None
    assert advice.figures
    return Decision(game.actor, lost, advice.figures, blunder=blunder)


def _blunder(game: Game, lost: float, mistake: Mistake | CubeMistake) -> Blunder:
    return Blunder(game.actor, game.turns_played + 1, game, lost, mistake)
