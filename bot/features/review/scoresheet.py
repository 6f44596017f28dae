"""Keep each reviewed game's turns and their figures, so that its review can be stepped through.

They are apart from the study, which is written again whenever its message turns a page.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from bot.base.time import DAY
from bot.engine.advice import PlayFigures
from bot.engine.judge import CubeEquities, Rated
from bot.engine.recorded_turns import RecordedTurn
from bot.engine.review import Decision, TurnAnalysis
from bot.store.records import Kind
from bot.store.transaction import Transaction
from bot.tables import log
from core import CubeAction, Game, Move, Roll

_KEPT_FOR = 14 * DAY
"""This is twice a study's time, which begins again whenever a page of it is turned."""
_PLACES = 4
"""Figures are kept to one place more than is shown."""


class BetterPlay(NamedTuple):
    word: str  # as in a table's log
    figures: PlayFigures

    @property
    def move(self) -> Move:
        return Move(log.steps(self.word))


@dataclass(frozen=True, slots=True)
class Line:
    """This is one turn of a scoresheet."""

    actions: str = ""
    """These are written as in a table's log."""
    game: Game | None = None
    """It began so. This is left out where the turn before leads to it."""
    by_engine: bool = False
    cube: CubeEquities | None = None
    """These are left out where no double was possible, or it was far off."""
    play: PlayFigures | None = None
    """These are left out where the player had no choice."""
    better: BetterPlay | None = None


class ReplayedTurn(NamedTuple):
    actions: list[CubeAction | Roll | Move]
    games: list[Game]
    """This has the game before each action, and then after the last."""
    line: Line


Scoresheet = tuple[Line, ...]
SCORESHEET = Kind("scoresheet", Scoresheet)


def written(turns: Sequence[RecordedTurn], analyses: Sequence[TurnAnalysis]) -> Scoresheet:
    lines, reached = [], None
    for turn, analysis in zip(turns, analyses, strict=True):
        begun, words = turn.situation.game, " ".join(map(log.word, turn.actions))
        line = Line(words, None if begun == reached else begun, turn.by_engine)
        lines.append(reduce(_with_figures, analysis.decisions, line))
        reached = reduce(Game.apply, turn.actions, begun)
    return tuple(lines)


def keep(tx: Transaction, study_id: str, game: int, scoresheet: Scoresheet) -> None:
    """Store the scoresheet of a study's game, which is counted from 0."""
    tx.put(SCORESHEET, _key(study_id, game), scoresheet, _KEPT_FOR)


async def read(tx: Transaction, study_id: str, game: int) -> Scoresheet:
    """Return a game's scoresheet, which is empty if it was reviewed by a release that kept none."""
    return await tx.get(SCORESHEET, _key(study_id, game)) or ()


def drop(tx: Transaction, study_id: str, games: Iterable[int]) -> None:
    for game in games:
        tx.drop(SCORESHEET, _key(study_id, game))


def replayed(scoresheet: Scoresheet) -> Iterator[ReplayedTurn]:
    games: list[Game] = []
    for line in scoresheet:
        actions = [a for a in log.actions(line.actions) if isinstance(a, CubeAction | Roll | Move)]
        games = list(accumulate(actions, Game.apply, initial=line.game or games[-1]))
        yield ReplayedTurn(actions, games, line)


def _with_figures(line: Line, decision: Decision) -> Line:
    figures, best = decision.figures, decision.better
    if isinstance(figures, CubeEquities):
        no_double, take, drop, wins = _rounded(figures[:4])
        cube = CubeEquities(no_double, take, drop, wins, _rounded(figures.chances), figures.depth)
        return replace(line, cube=cube)
    better = BetterPlay(log.word(Move.of(best.play)), _play_figures(best)) if best else None
    return replace(line, play=_play_figures(figures), better=better)


def _play_figures(rated: Rated) -> PlayFigures:
    return PlayFigures(round(rated.equity, _PLACES), _rounded(rated.chances), rated.depth)


def _rounded(numbers: Sequence[float]) -> tuple[float, ...]:
    return tuple(round(number, _PLACES) for number in numbers)


def _key(study_id: str, game: int) -> str:
    return f"{study_id}:{game}"
