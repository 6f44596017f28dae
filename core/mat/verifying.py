"""Check the rolls of a match file against those that its seed gives."""

from collections.abc import Iterator
from itertools import count

from core.actions import Action, Start
from core.dice import Pledge, Roll, Run, seed_hash, throw
from core.errors import InvalidInput
from core.house_rules import Dice, NextGame
from core.mat.record import GameRecord, MatchRecord
from core.mat.text import BadMatchFile
from core.match import Match
from core.position_ids import read_position


def verify_dice(record: MatchRecord) -> int:
    """Check every roll against the seed, and return how many there are.

    Raises `BadMatchFile` if they are not the seed's, and `InvalidInput` if there is no telling.
    """
    pledge = _pledge(record)
    if seed_hash(pledge.seed) != pledge.hash:
        raise BadMatchFile("the seed does not give the hash: one of them has been changed")
    throws = (throw(pledge.seed, pledge.salt, number) for number in count())
    rolls = sum(
        _check(game, number, throws, record.position if number == 1 else "")
        for number, game in enumerate(record.games, 1)
    )
    if not rolls:
        raise InvalidInput("cannot be verified: the file has no rolls")
    return rolls


def _pledge(record: MatchRecord) -> Pledge:
    pledge = record.pledge
    if record.rules.dice is Dice.NAMED:
        raise InvalidInput("cannot be verified: the players named their own rolls")
    if not pledge:
        raise InvalidInput(
            "cannot be verified: the file has no dice headers,"
            " so it comes from another site or another program has saved it"
        )
    if record.running and not pledge.seed:
        raise InvalidInput(
            "cannot be verified yet: the match is still running. Export it again when it is over"
        )
    for name, value in pledge._asdict().items():
        if not value:
            header = f"Dice {name.title()}"
            raise InvalidInput("cannot be verified: the {header} header is missing", header=header)
    return pledge


def _check(game: GameRecord, number: int, throws: Iterator[tuple[int, int]], position: str) -> int:
    rules = game.start.rules
    opening_roll: list[Action] = []
    roll = read_position(position).game.roll if position else None
    given = bool(roll) and not isinstance(roll, Run)  # The file has no roll for a given run.
    # If the last winner starts, or a position says who does, there is no throw.
    if not position and (number == 1 or rules.next_game is NextGame.THROW):
        start, *opening_roll = Match(rules).opening(lambda: next(throws))
        if start != Start(game.start.turn):
            raise BadMatchFile(
                "game {game}, turn 1: by the seed and the salt, the other player starts",
                game=number,
            )
    rolls = [action for action in game.actions if isinstance(action, Roll)]
    if given:
        del rolls[:1]  # It came with the position and not from the seed, as the reader has checked.
    for turn, roll in enumerate(rolls, 2 if given else 1):
        right = opening_roll.pop() if opening_roll else Roll(*next(throws))
        if roll != right:
            raise BadMatchFile(
                "game {game}, turn {turn}: the file has {stated},"
                " but the seed and the salt give {right}",
                game=number,
                turn=turn,
                stated=roll,
                right=right,
            )
    return len(rolls)
