"""The commands, as each platform's menu lists them."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.levels import Level
from core.match import LENGTHS
from core.rules import OPTIONS, PRESETS


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    word: str


@dataclass(frozen=True, slots=True)
class Option:
    """A typed option, where a platform has them.

    A person becomes the command's `named` and a file its `file`; any other value joins its `words`.
    """

    name: str
    summary: str
    kind: Literal["person", "text", "number", "choice", "file"]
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


def _house_rule(name: str, summary: str, *labels: str) -> Option:
    choices = zip(labels, OPTIONS[name], strict=True)
    return Option(name, summary, "choice", tuple(Choice(a, f"{name}={b}") for a, b in choices))


def _words(name: str, summary: str, choices: dict[str, str]) -> Option:
    return Option(name, summary, "choice", tuple(Choice(*pair) for pair in choices.items()))


_GAME = _words("game", "Which game", {"Long nardy": "long", "Backgammon": "short"})
_BOT = (
    _words("level", "How well the bot plays", {level.title(): level for level in Level}),
    _words("coach", "Be stopped after a real mistake", {"On": "coach", "Off": "nocoach"}),
)
_HINTS = _words("hints", "Allow hints, in an unrated game", {"On": "hints", "Off": "nohints"})
_TERMS = (
    _GAME,
    Option("length", "Points to play to; 1 is a single game", "number", span=LENGTHS),
    _words(
        "clock",
        "Time for each turn",
        {
            "Live: 1 minute": "1min",
            "Live: 3 minutes": "live",
            "Live: 10 minutes": "10min",
            "Slow: a day": "slow",
            "Slow: three days": "3days",
            "No clock": "noclock",
        },
    ),
    _words("rules", "A set of house rules", {preset.title(): preset for preset in PRESETS}),
    _words("cube", "The doubling cube, in a match", {"On": "cube", "Off": "nocube"}),
    _words("dice", "Roll the dice, or name each roll", {"Rolled": "rolled", "Named": "named"}),
    _house_rule("scoring", "What each kind of win is worth", "Traditional: 1 to 4", "Tournament"),
    _house_rule("opening", "After the opening throw", "Roll anew", "Play those two dice"),
    _house_rule("next-game", "Who starts the next game", "The winner", "A new throw"),
    _house_rule("fence", "Six in a row needs an opposing checker…", "Ahead of it", "At home"),
    _house_rule("fence-in-passing", "May a forbidden fence stand in mid-turn?", "Yes", "No"),
    _words(
        "setup",
        "The first position, in backgammon",
        {"Standard": "standard", "Nackgammon": "nack", "All 15 on the last point": "stack"},
    ),
    _words(
        "numbers",
        "How long nardy's points are numbered",
        {"1 to 24": "numbers=fixed", "0 to 23": "numbers=zero", "24 to 1": "numbers=own"},
    ),
    Option("position", "A first position of your own, like 6:5,5:5/6:5,5:5", "text"),
)

MENU = (
    Entry(
        "play",
        "Challenge a friend",
        (Option("opponent", "Whom to challenge; anyone if left out", "person"), *_TERMS, _HINTS),
        groups_only=True,
    ),
    Entry("bot", "Play the bot", (*_BOT, *_TERMS)),
    Entry("level", "Choose the bot's level, or its coach", _BOT),
    Entry(
        "move",
        "Type a move, like 1-7 4-7",
        (Option("play", "Such as 1-7 4-7", "text", required=True),),
    ),
    Entry("hint", "Ask for a hint, where they are allowed"),
    Entry("board", "Post the board again"),
    Entry("resign", "Give up a game"),
    Entry("top", "The leaderboard", (_GAME,), groups_only=True),
    Entry(
        "review",
        "Review your last game, or a .mat file",
        (Option("file", "A match file to review instead", "file"),),
    ),
    Entry("export", "Get a match as a .mat file"),
    Entry("settings", "Set the usual terms here", (*_TERMS, _HINTS)),
    Entry("help", "How to play"),
    Entry("start", "Get started"),
)
