"""Make every decision of the bot at a table."""

import logging
import time
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from bot.engine import fallback_player, heuristic, judge, novice
from bot.engine.engines import Engine, engines
from bot.engine.judge import Rated
from bot.engine.levels import Level, Skill, skill
from bot.engine.match_equity import stakes_of
from bot.engine.outlook import outlook
from bot.engine.search import Deadline
from bot.engine.situation import Situation
from core import Action, CubeAction, Game, Move, Resign, Roll, Seat, Verdict
from core.dice import ROLLS
from core.house_rules import Dice
from core.position import HOME, pips, rearmost

logger = logging.getLogger(__name__)

_NEAR_ENOUGH = 0.01  # of a point: nobody is made to play on for the net's rounding
_GAIN = 1e-4  # the least that a double must gain
_TOO_GOOD = 0.05  # what playing on must gain over a pass, at the score where a double is free
_MOST_CUBE_NOISE = 0.12
_TIE = 1e-3  # of a point, for each unit of the heuristic's merit
_logged: set[tuple[type, type]] = set()


def decide(
    situation: Situation,
    seat: Seat,
    may_double: bool,
    level: Level,
    seconds: float,
    rng: Random | None = None,
    clock: Callable[[], float] = time.monotonic,
) -> Action | None:
    """Return the seat's action, or None to roll. Look-ahead not done in `seconds` is dropped.

    When an engine raises or proposes what the rules forbid, it is asked again without look-ahead.
    Then the next engine is asked, and last the fallback player.
    """
    deadline = Deadline.after(seconds, clock)
    game = situation.game
    full = skill(level, game.rules.variant)
    for engine in engines(game.rules):
        for depth in sorted({full.depth, 0}, reverse=True):
            if depth and deadline.passed:
                continue
            tried = full._replace(depth=depth)
            try:
                decider = _Decider(situation, engine, tried, deadline, rng or Random())
                if action := decider.action(seat, may_double):
                    game.apply(action)
            except Exception as error:
                _log_once(engine, error)
            else:
                return action
    return fallback_player.decide(situation, seat)


def choice(game: Game, ranked: list[Rated], level: Skill, rng: Random) -> Rated:
    """Choose a level's play among those of a roll, which are ranked from the best down."""
    choose = novice.choose if level.has_habits else noisy_choice
    return choose(game, ranked, level.noise, rng)


def noisy_choice(game: Game, ranked: list[Rated], noise: float, rng: Random) -> Rated:
    """Choose the best play after adding noise, but without it in a race or when bearing off."""
    position = game.position
    if not noise or not game.rules.in_contact(position) or rearmost(position.mine) <= HOME:
        return ranked[0]
    return max(ranked, key=lambda rated: rng.gauss(rated.equity, noise))


class _Decider(NamedTuple):
    situation: Situation
    engine: Engine
    skill: Skill
    deadline: Deadline
    rng: Random

    def action(self, seat: Seat, may_double: bool) -> Roll | Move | CubeAction | Verdict | None:
        game = self.situation.game
        if game.resignation and game.resignation.seat is not seat:
            return self._verdict(game.resignation, seat)
        if game.doubled:
            cube = self._cube()
            return CubeAction.TAKE if cube.take <= cube.drop else CubeAction.PASS
        if game.roll:
            return self._move()
        if may_double and self._doubles():
            return CubeAction.DOUBLE
        return _name_roll(game, self._rolls()) if game.rules.dice is Dice.NAMED else None

    def _move(self) -> Move:
        ranked = judge.plays(self.situation, self.skill.depth, None, self.deadline, self.engine)
        if not ranked:
            return Move()
        return Move.of(choice(self.situation.game, ranked, self.skill, self.rng).play)

    def _verdict(self, offer: Resign, seat: Seat) -> Verdict:
        game, stakes = self.situation.game, stakes_of(self.situation, seat)
        offered = stakes.normalised(stakes.worth(game.rules.points(offer.win) * game.stake))
        playing_on = self._standing() * (1 if seat is game.turn else -1)
        return Verdict.ACCEPT if offered >= playing_on - _NEAR_ENOUGH else Verdict.REFUSE

    def _standing(self) -> float:
        """Return what the game is worth to the player on turn."""
        game = self.situation.game
        if game.roll:
            return outlook(self.situation, self.engine)[0]
        cube = judge.cube(self.situation, self.skill.depth, self.deadline, self.engine)
        doubled = min(cube.take, cube.drop)
        if game.doubled:
            return doubled
        return max(cube.no_double, doubled) if game.may_double else cube.no_double

    def _doubles(self) -> bool:
        game = self.situation.game
        stakes = stakes_of(self.situation, game.turn)
        if not game.may_double or not stakes.can_gain:
            return False
        cube = self._cube()
        # Waiting may be as good, but people cash a sure win and double with nothing to lose.
        if stakes.nothing_to_lose:
            return cube.no_double < cube.drop + _TOO_GOOD
        if cube.take >= cube.drop:
            return cube.no_double < cube.drop + _GAIN
        return cube.take > cube.no_double + _GAIN

    def _cube(self) -> judge.CubeEquities:
        cube = judge.cube(self.situation, 1, self.deadline, self.engine)
        if self.skill.depth > 1 and cube.is_close:
            cube = judge.cube(self.situation, self.skill.depth, self.deadline, self.engine)
        # Bounded, since a weak player is asked every turn and would at last double when behind.
        noise = self.rng.uniform(-1, 1) * min(self.skill.noise, _MOST_CUBE_NOISE)
        return cube._replace(take=cube.take + noise)

    def _rolls(self) -> list[float]:
        return [equity for equity, _ in judge.rolls(self.situation, self.engine)]


def _name_roll(game: Game, equities: Sequence[float]) -> Roll:
    """Name the roll that is worth most now, by `equities`, one for each of `ROLLS`.

    Saving the big rolls for later won no more games in duels against this.
    """
    worth = dict(zip(ROLLS, equities, strict=True))
    if game.rules.in_contact(game.position) and rearmost(game.position.mine) > HOME:
        return max(game.stock, key=worth.__getitem__)

    def speed(roll: Roll) -> tuple[bool, float]:
        left = fallback_player.position_after(game, roll)
        return not pips(left.mine), worth[roll] + _TIE * heuristic.merit(game.rules, left)

    return max(game.stock, key=speed)


def _log_once(engine: Engine, error: Exception) -> None:
    if (kind := (type(engine), type(error))) not in _logged:
        _logged.add(kind)
        logger.error("%s failed, and a simpler engine plays", type(engine).__name__, exc_info=error)
