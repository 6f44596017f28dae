"""Write actions as short words, for a table's log and for buttons.

A step is two letters, its start and its end, from `a` for off to `z` for the bar.
"""

import re
from collections.abc import Iterable
from string import ascii_lowercase

from core import InvalidInput, Seat
from core.actions import Action, CubeAction, Forfeit, Move, Resign, Start, Verdict
from core.dice import ROLLS
from core.scoring import Win

_SEATS = {Seat.WHITE: "W", Seat.BLACK: "B"}
_WINS = {Win.SINGLE: "S", Win.MARS: "M", Win.HOME_MARS: "H", Win.KOKS: "K"}
_WORDS: dict[Action, str] = {
    Move(): "-",
    CubeAction.DOUBLE: "D",
    CubeAction.TAKE: "T",
    CubeAction.PASS: "P",
    Verdict.ACCEPT: "Y",
    Verdict.REFUSE: "N",
    **{Start(seat): letter for seat, letter in _SEATS.items()},
    **{Forfeit(seat): f"F{letter}" for seat, letter in _SEATS.items()},
    **{Resign(seat, win): f"R{_SEATS[seat]}{_WINS[win]}" for seat in Seat for win in Win},
    **{roll: f"{roll.high}{roll.low}" for roll in ROLLS},
}
_ACTIONS = {word: action for action, word in _WORDS.items()}
_PLAY_OR_START = re.compile(r"[a-z-]+|\b[WB]\b")


def word(action: Action) -> str:
    return letters(action.steps) if isinstance(action, Move) and action.steps else _WORDS[action]


def action(word: str) -> Action:
    return _ACTIONS.get(word) or Move(steps(word))


def actions(log: str) -> list[Action]:
    return [action(word) for word in log.split()]


def letters(steps: Iterable[tuple[int, int]]) -> str:
    return "".join(ascii_lowercase[start] + ascii_lowercase[end] for start, end in steps)


def steps(letters: str) -> tuple[tuple[int, int], ...]:
    points = [ascii_lowercase.find(letter) for letter in letters]
    if len(points) % 2 or -1 in points:
        raise InvalidInput("that is not a move")
    return tuple(zip(points[::2], points[1::2], strict=True))


def games(log: str) -> list[list[Action]]:
    """List each game's actions, from its `Start`."""
    found: list[list[Action]] = []
    for each in actions(log):
        if isinstance(each, Start):
            found.append([])
        found[-1].append(each)
    return found


def count_plays(log: str) -> int:
    """Count the plays and the starts of games, which are what changes the position."""
    return len(_PLAY_OR_START.findall(log))
