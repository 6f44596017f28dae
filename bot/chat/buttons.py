"""Define buttons and their data, which means the same however late or often it is pressed."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Literal, NamedTuple

from bot.base.language import mark
from bot.chat.intents import Person

VERSION = 1
_DATA = re.compile(rf"{VERSION}:([a-z]+):([0-9a-f]*):([0-9]{{1,9}}):([ -~]{{0,60}})")


# These are pixels of a 360 px screen, on which a row is as wide as the picture above it.
_ROW = 300
_PADDING = 10
_NARROW = dict.fromkeys(" *fil.,:-·'rtj", 5)
_CYRILLIC = dict.fromkeys(map(chr, range(0x400, 0x460)), 9)
_WIDTHS = _NARROW | _CYRILLIC
_MOST_IN_A_ROW = 5
_MOST_GROUPED_ROWS = 5

MOST_BUTTONS = 25


Style = Literal["plain", "primary", "success", "danger"]


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    data: str
    """This is at most 64 ASCII characters, unique on its screen, and empty for a link."""
    style: Style = "plain"
    by: Person | None = None
    """This says whose button it is, if not that of the person whom the screen `awaits`."""
    url: str = ""
    """A link opens this address, and sends no press."""
    in_app: bool = False
    """The address opens inside the chat app, as a Telegram Mini App."""


Keyboard = tuple[tuple[Button, ...], ...]
"""A keyboard has at most 25 buttons, and five in a row. Long labels may need over five rows."""


class Verb(StrEnum):
    """These are the verbs that features share. One that a single feature uses can be its own."""

    COMMAND = "go"
    """This runs the command in its detail. With a turn of 1, the answer replaces the message."""
    # On a challenge.
    ACCEPT = "accept"
    DECLINE = "decline"
    CANCEL = "cancel"
    AMEND = "amend"
    JOIN = "join"
    """This accepts the invitation whose code is its detail."""
    # On a board.
    DRAFT = "move"
    CONFIRM = "ok"
    PLAY = "play"
    """This hands in a whole play from the touch board."""
    OPEN = "open"
    """This asks for a personal link to the touch board."""
    ROLL = "roll"
    ACT = "act"
    PANEL = "panel"
    ASK = "ask"
    FINISH = "finish"
    VERDICT = "verdict"
    REMATCH = "rematch"
    EXPORT = "export"
    HINT = "hint"
    COACH = "coach"
    REVIEW = "review"
    ENDING = "ending"
    NO_TIPS = "notips"
    # On a review.
    OPEN_REVIEW = "study"
    """This asks for a personal link to the review on the touch board."""
    # On a question about one of a person's tables.
    CHOOSE = "choose"
    RESIGN = "resign"
    DISMISS = "no"


class ButtonData(NamedTuple):
    """This is what a button sends back. Its verb chooses the handler, which reads the rest.

    The verb is lower-case letters, `table` is a hexadecimal id, and `detail` is ASCII. Written
    out, they must fit in Telegram's 64 characters.
    """

    verb: str
    table: str = ""
    turn: int = 0
    detail: str = ""

    def __str__(self) -> str:
        return f"{VERSION}:{self.verb}:{self.table}:{self.turn}:{self.detail}"

    def button(self, label: str, style: Style = "plain", by: Person | None = None) -> Button:
        return Button(label, str(self), style, by)

    @property
    def is_a_move(self) -> bool:
        return self.verb in (Verb.DRAFT, Verb.CONFIRM, Verb.PLAY, Verb.ROLL, Verb.ACT)

    @property
    def is_a_command(self) -> bool:
        """It stands for a typed command, whose answer is a message of its own."""
        return self.verb == Verb.COMMAND and not self.turn

    @staticmethod
    def parse(data: str) -> "ButtonData | None":
        found = _DATA.fullmatch(data)
        return ButtonData(found[1], found[2], int(found[3]), found[4]) if found else None


BROKEN = mark("This button no longer works. /board posts a fresh board.")


def command_button(
    label: str, command: str, style: Style = "plain", *, in_place: bool = False
) -> Button:
    """Make a button that runs a command. With `in_place`, its answer replaces the message."""
    return ButtonData(Verb.COMMAND, turn=int(in_place), detail=command).button(label, style)


def rows(buttons: Sequence[Button]) -> Keyboard:
    """Lay buttons out in rows. A row's buttons are equally wide, so the longest label decides."""
    if not buttons:
        return ()
    height = -(-len(buttons) // _most_across(buttons))
    across = -(-len(buttons) // height)
    return tuple(tuple(buttons[at : at + across]) for at in range(0, len(buttons), across))


def grouped_rows(groups: Sequence[Sequence[Button]]) -> Keyboard:
    """Give each group its own rows. Beyond five rows, whole groups share one if they fit."""
    if all(len(group) == 1 for group in groups):
        return rows([button for (button,) in groups])
    blocks = joined(tuple(map(tuple, groups)), _MOST_GROUPED_ROWS, _most_across)
    return tuple(row for block in blocks for row in rows(block))


def joined(groups: Keyboard, height: int, across: Callable[[Sequence[Button]], int]) -> Keyboard:
    """Join the shortest neighbours that fit in one row, until the groups need `height` rows."""
    while sum(-(-len(group) // across(group)) for group in groups) > height:
        pairs = enumerate(one + other for one, other in pairwise(groups))
        fitting = [(at, pair) for at, pair in pairs if len(pair) <= across(pair)]
        if not fitting:
            break
        at, pair = min(reversed(fitting), key=lambda found: len(found[1]))
        groups = (*groups[:at], pair, *groups[at + 2 :])
    return groups


def _most_across(buttons: Sequence[Button]) -> int:
    widest = max(width(button.label) for button in buttons)
    return max(1, min(_MOST_IN_A_ROW, _ROW // (widest + _PADDING)))


def width(label: str) -> int:
    return sum(_WIDTHS.get(letter, 8 if letter.isascii() else 12) for letter in label)
