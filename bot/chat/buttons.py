"""What a button says when it is pressed. It means the same however late or often."""

import re
from enum import StrEnum
from typing import NamedTuple

from bot.base.language import mark

VERSION = 1
_DATA = re.compile(rf"{VERSION}:([a-z]+):([0-9a-f]*):([0-9]{{1,9}}):([ -~]{{0,60}})")


class Verb(StrEnum):
    COMMAND = "go"
    """Runs the command in its detail. With a turn of 1, the answer replaces the message."""
    DEFAULTS = "set"
    # On a challenge.
    ACCEPT = "accept"
    DECLINE = "decline"
    CANCEL = "cancel"
    AMEND = "amend"
    JOIN = "join"
    """Accepts an invitation, whose code is its detail."""
    # On a board.
    DRAFT = "move"
    CONFIRM = "ok"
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
    # On a review, whose id stands in place of a table's.
    PAGE = "page"
    # On a question about one of a person's tables.
    CHOOSE = "choose"
    RESIGN = "resign"
    DISMISS = "no"


class Tap(NamedTuple):
    verb: Verb
    table: str = ""
    turn: int = 0
    detail: str = ""

    def __str__(self) -> str:
        return f"{VERSION}:{self.verb}:{self.table}:{self.turn}:{self.detail}"

    @property
    def is_a_move(self) -> bool:
        return self.verb in (Verb.DRAFT, Verb.CONFIRM, Verb.ROLL, Verb.ACT)

    @property
    def is_a_command(self) -> bool:
        """It stands for a typed command, whose answer is a message of its own."""
        return self.verb is Verb.COMMAND and not self.turn

    @staticmethod
    def parse(data: str) -> "Tap | None":
        found = _DATA.fullmatch(data)
        if not found or found[1] not in list(Verb):
            return None
        return Tap(Verb(found[1]), found[2], int(found[3]), found[4])


BROKEN = mark("This button no longer works. /board posts a fresh board.")
