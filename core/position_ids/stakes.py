"""Translate between our games and stakes and those of XG and GNU Backgammon, whose ids agree."""

from dataclasses import replace

from core.game import Game
from core.games import GAME_SPECS, Variant
from core.position import OFF, Position
from core.position_ids.snapshot import MONEY, Snapshot, Stated
from core.rules import SHORT

THEIR_RULES = SHORT
"""Both programs' ids are of this game, unless the reader is told of another."""
THEIR_GAMES = Variant.SHORT, Variant.HYPER
"""Both programs play these games, but their ids do not say which one is meant."""
_ONLY_THE_WIN = 2, (1, 1)
"""Their 1 point match is played only for the win, as ours is at this length and score."""


def ours(stated: Stated) -> Stated:
    """Restate what one of their ids says. They always name a cube, even where there is none."""
    behind, ahead = sorted(stated.score)
    if stated.length == 1 and not ahead:
        length, score = _ONLY_THE_WIN
        cubeless = stated.rules.with_options({"cube": "off"})
        plain = replace(stated, crawford=False, cube=None, owns_cube=None)
        return replace(plain, rules=cubeless, length=length, score=score)
    # Some sites set the flag all through a match, to say that the rule is in force.
    if not (stated.crawford and behind < ahead == stated.length - 1):
        return replace(stated, crawford=False)
    return replace(stated, cube=None, owns_cube=None) if stated.cube == 1 else stated


def _has_room_for(game: Variant, position: Position) -> bool:
    """Say whether a game is one of theirs, and has all the checkers that stand on a board."""
    most = max(sum(side) - side[OFF] for side in position)
    return game in THEIR_GAMES and most <= GAME_SPECS[game].checkers


def likelier_game(game: Game) -> Variant | None:
    """Return the game of fewer checkers that a position may be from, though read as backgammon.

    In backgammon the sides are hardly ever still in contact with so few checkers left to each.
    """
    rules = game.rules
    if rules.variant is not THEIR_RULES.variant or not rules.in_contact(game.position):
        return None
    others = (each for each in THEIR_GAMES if each is not rules.variant)
    return next((each for each in others if _has_room_for(each, game.position)), None)


def in_game(stated: Stated, game: Variant) -> Stated:
    """Take one of their ids to be of this game, if it can be."""
    if not _has_room_for(game, stated.position):
        return stated
    rules = replace(stated.rules, variant=game)
    return replace(stated, rules=rules, position=rules.position(str(stated.position)))


def is_only_for_the_win(snapshot: Snapshot) -> bool:
    return (snapshot.length, snapshot.score) == _ONLY_THE_WIN and not snapshot.game.cube


def theirs(snapshot: Snapshot) -> Snapshot:
    """Return the length and score to write. They have no single game, so it is one for money."""
    if is_only_for_the_win(snapshot):
        return snapshot._replace(length=1, score=(0, 0))
    return snapshot._replace(length=MONEY) if snapshot.length == 1 else snapshot
