"""Follow a match: games played to a number of points."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import reduce

from core.actions import Action, CubeAction, Forfeit, Start
from core.dice import Roll, Run
from core.errors import IllegalPlay
from core.game import Ending, Game
from core.house_rules import CubeUse, Dice, NextGame, Opening
from core.position import Seat
from core.rules import Rules

LENGTHS = range(1, 26)


@dataclass(frozen=True, slots=True)
class Match:
    rules: Rules
    length: int = 1  # 1 is a single game: it has no cube, and scores its result in full
    score: tuple[int, int] = (0, 0)
    game: Game | None = None  # the game in play, or the last one until the next starts
    crawford: bool = False  # whether `game` is the Crawford game
    forfeited: Seat | None = None
    first: Game | None = None
    """The next game starts from this one, and not from the setup. `crawford` then speaks of it."""

    @property
    def winner(self) -> Seat | None:
        if self.forfeited is not None:
            return self.forfeited.other
        return next((seat for seat in Seat if self.score[seat] >= self.length), None)

    @property
    def between_games(self) -> bool:
        """Return whether the next action is a `Start`."""
        return self.winner is None and (self.game is None or self.game.result is not None)

    def opening(self, throw: Callable[[], tuple[int, int]]) -> list[Action]:
        """Return the actions that open the next game. `throw` gives White's die and Black's."""
        if first := self.first:
            if isinstance(first.roll, Run):
                return [Start(first.turn)]
            pending = first.roll or (CubeAction.DOUBLE if first.doubled else None)
            return [Start(first.turn), pending] if pending else [Start(first.turn)]
        if self.game and self.game.result and self.rules.next_game is NextGame.WINNER:
            return [Start(self.game.result.winner)]
        white, black = throw()
        while white == black:
            white, black = throw()
        start = Start(Seat.WHITE if white > black else Seat.BLACK)
        if self.rules.opening is Opening.PLAY and self.rules.dice is Dice.ROLLED:
            return [start, Roll(white, black)]
        return [start]

    def apply(self, action: Action) -> "Match":
        if self.winner is not None:
            raise IllegalPlay("the match is over")
        if isinstance(action, Start):
            return self._start(action.seat)
        if self.game is None or self.game.result:
            if isinstance(action, Forfeit):
                return replace(self, forfeited=action.seat)
            raise IllegalPlay("no game is in play")
        game = self.game.apply(action)
        if not game.result:
            return replace(self, game=game)
        winner, _, points, ending = game.result
        white, black = self.score
        score = (white + points, black) if winner is Seat.WHITE else (white, black + points)
        forfeited = winner.other if ending is Ending.FORFEITED else None
        return replace(self, game=game, score=score, forfeited=forfeited)

    def replay(self, actions: Iterable[Action]) -> "Match":
        return reduce(Match.apply, actions, self)

    def _start(self, starter: Seat) -> "Match":
        if not self.between_games:
            raise IllegalPlay("a game is still in play")
        if self.first:
            if starter is not self.first.turn:
                raise IllegalPlay("in that position the other player is on turn")
            return replace(self, game=self.first.at_start_of_turn(), first=None)
        crawford = False
        if self.game and self.game.result:
            winner = self.game.result.winner
            crawford = self.score[winner] == self.length - 1 > self.score[winner.other]
        cube = self.rules.cube is CubeUse.ON and self.length > 1 and not crawford
        return replace(self, game=Game.start(self.rules, starter, cube=cube), crawford=crawford)
