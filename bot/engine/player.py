"""Every decision that the bot makes at a table."""

from math import erf, sqrt

from bot.engine import plain
from core import Position, Roll, Seat
from core.actions import Action, CubeAction, Move, Verdict
from core.game import Game
from core.house_rules import Dice
from core.match import Match
from core.position import BAR, HOME, OFF, pips
from core.scoring import Win

_DOUBLE_AT = 0.72
_TAKE_AT = 0.24


def decide(match: Match, seat: Seat, may_double: bool) -> Action | None:
    """None is to roll the dice."""
    game = match.game
    assert game
    if game.resignation and game.resignation.seat is not seat:
        offered = game.rules.points(game.resignation.win)
        enough = match.length > 1 and match.score[seat] + offered * game.stake >= match.length
        fair = offered >= game.rules.points(_likely_win(game.seen_by(seat)))
        return Verdict.ACCEPT if enough or fair else Verdict.REFUSE
    if game.doubled:
        last_chance = match.score[game.turn] + game.stake >= match.length
        take = last_chance or 1 - _race_chance(game.position) >= _TAKE_AT
        return CubeAction.TAKE if take else CubeAction.PASS
    if game.roll:
        play = plain.choose(game.rules, game.position, game.roll)
        return Move.of(play) if play else Move()
    if may_double and _race_chance(game.position) >= _DOUBLE_AT:
        return CubeAction.DOUBLE
    return _name_roll(game) if game.rules.dice is Dice.NAMED else None


def _name_roll(game: Game) -> Roll:
    def merit(roll: Roll) -> float:
        play = plain.choose(game.rules, game.position, roll)
        return plain.merit(game.rules, play.position if play else game.position)

    return max(game.stock, key=merit)


def _race_chance(position: Position) -> float:
    """Of the player on roll, by Kleinman's count."""
    mine, theirs = pips(position.mine), pips(position.theirs)
    return 0.5 + 0.5 * erf((theirs - mine + 4) / sqrt(max(mine + theirs - 4, 1)))


def _likely_win(position: Position) -> Win:
    mine, theirs = position
    to_save = sum(theirs[point] * (point - HOME) for point in range(HOME + 1, BAR + 1)) + HOME
    return Win.MARS if not theirs[OFF] and to_save > 0.75 * pips(mine) else Win.SINGLE
