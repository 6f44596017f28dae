"""Follow one game, from its first roll to its result."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

from core.actions import Action, CubeAction, Forfeit, Move, Resign, Verdict
from core.dice import ROLLS, Roll, Run, run_steps
from core.errors import IllegalPlay, mark
from core.games import GAME_SPECS
from core.house_rules import Dice, Leftover, RunsFrom
from core.position import OFF, Position, Seat
from core.rules import Rules
from core.scoring import Win, possible_wins
from core.turn import Play

PLAIN_ROLLS = 6
"""Under `run=fourth`, a double does not run in this many rolls: three by each player."""

_OUT_OF_REACH = {
    Win.MARS: mark("this game can no longer be lost by a mars"),
    Win.HOME_MARS: mark("this game can no longer be lost by a home mars"),
    Win.KOKS: mark("this game can no longer be lost by a koks"),
}


class Cube(NamedTuple):
    value: int = 1
    owner: Seat | None = None


class Ending(StrEnum):
    BORNE_OFF = "borne off"
    PASSED = "passed"
    RESIGNED = "resigned"
    FORFEITED = "forfeited"


class Result(NamedTuple):
    winner: Seat
    win: Win
    points: int  # with the cube counted in
    ending: Ending


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    position: Position  # as the player on turn sees it
    turn: Seat
    cube: Cube | None = None  # None in a game without one
    roll: Run | Roll | None = None
    turns_played: int = 0  # a whole run is one turn, and inherited steps are none
    doubled: bool = False  # the player on turn has doubled, and awaits the answer
    resignation: Resign | None = None  # an offer, which lapses when play goes on
    named: tuple[tuple[Roll, ...], tuple[Roll, ...]] = ((), ())
    """This holds the rolls that each seat has taken from its stock, under named dice."""
    result: Result | None = None

    @classmethod
    def start(cls, rules: Rules, starter: Seat, *, cube: bool = False) -> Self:
        position = rules.start if starter is Seat.WHITE else rules.start.swapped()
        return cls(rules, position, starter, Cube() if cube else None)

    @property
    def actor(self) -> Seat:
        """Return the player whom the game waits for."""
        return self.turn.other if self.doubled else self.turn

    @property
    def stake(self) -> int:
        return self.cube.value if self.cube else 1

    @property
    def may_double(self) -> bool:
        return not self._why_no_double()

    @property
    def stock(self) -> tuple[Roll, ...]:
        """Return the rolls that the player on turn may name."""
        return tuple(roll for roll in ROLLS if roll not in self.named[self.turn])

    @property
    def plain_rolls(self) -> int:
        """Count the rolls in which a double does not run yet. One being played is among them."""
        waits = GAME_SPECS[self.rules.variant].runs and self.rules.run is RunsFrom.FOURTH
        return max(PLAIN_ROLLS - self.turns_played, 0) if waits else 0

    def seen_by(self, seat: Seat) -> Position:
        return self.position if seat is self.turn else self.position.swapped()

    def is_thrown(self, newest_first: Iterable[Action]) -> bool:
        """Say whether there is a roll to play that is no later group of a run.

        A rolled 4-4 and the fours after a 3-3 are the same `Run`, so only the actions that led
        here can tell them apart.
        """
        if not isinstance(self.roll, Run):
            return bool(self.roll)
        latest = next((each for each in newest_first if isinstance(each, Roll | Move)), None)
        return isinstance(latest, Roll)

    def at_start_of_turn(self) -> "Game":
        """Return the game as it stood before this turn's roll, or its unanswered double.

        A run is kept, since the position does not tell how much of it has been played.
        """
        if isinstance(self.roll, Run):
            return self
        used = self.named[self.turn]
        if self.roll and self.rules.dice is Dice.NAMED and not used:
            used = ROLLS  # Naming the last of a stock has refilled it.
        mine = tuple(roll for roll in used if roll != self.roll)
        named = (mine, self.named[1]) if self.turn is Seat.WHITE else (self.named[0], mine)
        return replace(self, roll=None, doubled=False, named=named)

    def resignations(self, loser: Seat) -> list[Win]:
        """List what a player may give up: one result for each number of points, cheapest first."""
        position = self.seen_by(loser)
        hits = GAME_SPECS[self.rules.variant].hits and self.rules.in_contact(position)
        wins = {self.rules.points(win): win for win in reversed(possible_wins(position.mine, hits))}
        return [wins[points] for points in sorted(wins)]

    def apply(self, action: Roll | Move | CubeAction | Resign | Verdict | Forfeit) -> "Game":
        if self.result:
            raise IllegalPlay("the game is over")
        game = replace(self, resignation=None) if self.resignation else self
        match action:
            case Roll():
                return game._roll(action.faces)
            case Move():
                return game._move(action)
            case CubeAction.DOUBLE:
                return game._double()
            case CubeAction():
                return game._answer_double(action)
            case Resign():
                return game._resign(action)
            case Verdict():
                return self._answer_resignation(action)
            case Forfeit(seat):
                return game._won(seat.other, self.resignations(seat)[-1], Ending.FORFEITED)

    def _roll(self, roll: Roll) -> "Game":
        if self.doubled:
            raise IllegalPlay("the double must be taken or passed first")
        if self.roll:
            raise IllegalPlay("{roll} is still to be played", roll=self.roll)
        if self.rules.dice is Dice.ROLLED:
            return replace(self, roll=self._to_play(roll))
        if roll not in self.stock:
            raise IllegalPlay("{roll} comes back only when all 21 rolls have been named", roll=roll)
        used = (*self.named[self.turn], roll) if len(self.stock) > 1 else ()
        named = (used, self.named[1]) if self.turn is Seat.WHITE else (self.named[0], used)
        return replace(self, roll=self._to_play(roll), named=named)

    def _to_play(self, roll: Roll) -> Roll:
        runs = GAME_SPECS[self.rules.variant].runs and roll.is_double and not self.plain_rolls
        return Run.of(run_steps(roll.high)) if runs else roll

    def _move(self, move: Move) -> "Game":
        if not self.roll:
            raise IllegalPlay("the dice have not been rolled")
        turn = self.rules.turn(self.position, self.roll)
        play = turn.require_whole(turn.follow(move.steps))
        if play.position.mine[OFF] == GAME_SPECS[self.rules.variant].checkers:
            game = self._handed_over(play.position)
            return game._won(self.turn, Win.against(play.position.theirs), Ending.BORNE_OFF)
        if isinstance(self.roll, Run):
            return self._after_group(self.roll, play)
        return self._handed_over(play.position)

    def _after_group(self, run: Run, play: Play) -> "Game":
        left, stopped = run.steps - len(play.steps), bool(play.dice)
        if left and not stopped:
            rest = Run.of(left, inherited=run.inherited)
            return replace(self, position=play.position, roll=rest)
        if run.inherited:
            return replace(self, position=play.position, roll=None)
        passed = stopped and self.rules.leftover is Leftover.PASSED
        return self._handed_over(play.position, Run.of(left, inherited=True) if passed else None)

    def _handed_over(self, position: Position, run: Run | None = None) -> "Game":
        return replace(
            self,
            position=position.swapped(),
            turn=self.turn.other,
            roll=run,
            turns_played=self.turns_played + 1,
        )

    def _why_no_double(self) -> str:
        if not self.cube:
            return mark("this game has no cube")
        if self.cube.owner is self.turn.other:
            return mark("only the owner of the cube may double")
        if self.roll or self.doubled or self.result:
            return mark("a double comes before the roll")
        return "" if self.turns_played else mark("nobody may double before the first play")

    def _double(self) -> "Game":
        if reason := self._why_no_double():
            raise IllegalPlay(reason)
        return replace(self, doubled=True)

    def _answer_double(self, answer: CubeAction) -> "Game":
        if not self.doubled:
            raise IllegalPlay("no double has been offered")
        if answer is CubeAction.PASS:
            return self._won(self.turn, Win.SINGLE, Ending.PASSED)
        return replace(self, doubled=False, cube=Cube(self.stake * 2, self.actor))

    def _resign(self, offer: Resign) -> "Game":
        worst = self.rules.points(self.resignations(offer.seat)[-1])
        if self.rules.points(offer.win) > worst:
            raise IllegalPlay(_OUT_OF_REACH[offer.win])
        if self.rules.points(offer.win) == worst:
            return self._won(offer.seat.other, offer.win, Ending.RESIGNED)
        return replace(self, resignation=offer)

    def _answer_resignation(self, verdict: Verdict) -> "Game":
        if not (offer := self.resignation):
            raise IllegalPlay("nobody has offered to resign")
        if verdict is Verdict.REFUSE:
            return replace(self, resignation=None)
        return self._won(offer.seat.other, offer.win, Ending.RESIGNED)

    def _won(self, winner: Seat, win: Win, ending: Ending) -> "Game":
        result = Result(winner, win, self.rules.points(win) * self.stake, ending)
        return replace(self, doubled=False, resignation=None, result=result)
