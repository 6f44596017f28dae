"""The commands, as each platform's menu lists them."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    word: str


@dataclass(frozen=True, slots=True)
class Option:
    """A typed option, where a platform has them.

    A person becomes the command's `named`; any other value joins its `words`.
    """

    name: str
    summary: str
    kind: Literal["person", "text", "number", "choice"]
    choices: tuple[Choice, ...] = ()
    span: range | None = None
    """The values that a number may take."""
    required: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    summary: str
    options: tuple[Option, ...] = ()
    groups_only: bool = False


MENU = (
    Entry(
        "play",
        "Challenge a friend",
        (Option("opponent", "Whom to challenge; anyone if left out", "person"),),
        groups_only=True,
    ),
    Entry("bot", "Play the bot"),
    Entry(
        "move",
        "Type a move, like 1-7 1-4",
        (Option("play", "Such as 1-7 1-4", "text", required=True),),
    ),
    Entry("board", "Post the board again"),
    Entry("resign", "Give up a game"),
    Entry("top", "The leaderboard", groups_only=True),
    Entry("help", "How to play"),
    Entry("start", "Get started"),
)
