"""The commands, as each platform's menu lists them. Whoever shows a text translates it."""

from dataclasses import dataclass
from typing import Literal

from bot.base.language import mark
from bot.ui.house_rules import HOUSE_RULES
from bot.ui.labels import LEVELS, PRESET_NAMES, THEME_NAMES
from core.match import LENGTHS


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


def _words(name: str, summary: str, choices: dict[str, str]) -> Option:
    return Option(name, summary, "choice", tuple(Choice(*pair) for pair in choices.items()))


_GAME = _words(
    "game", mark("Which game"), {mark("Long nardy"): "long", mark("Backgammon"): "short"}
)
_PERIOD = _words(
    "period",
    mark("Which games count"),
    {mark("This week"): "week", mark("This month"): "month", mark("All time"): "all"},
)
_BOT = (
    _words(
        "level", mark("How well the bot plays"), {label: level for level, label in LEVELS.items()}
    ),
    _words(
        "coach",
        mark("Be stopped after a real mistake"),
        {mark("On"): "coach", mark("Off"): "nocoach"},
    ),
)
_HINTS = _words(
    "hints", mark("Allow hints, in an unrated game"), {mark("On"): "hints", mark("Off"): "nohints"}
)
_TERMS = (
    _GAME,
    Option("length", mark("Points to play to; 1 is a single game"), "number", span=LENGTHS),
    _words(
        "clock",
        mark("Time for each turn"),
        {
            mark("Live: 1 minute"): "1min",
            mark("Live: 3 minutes"): "live",
            mark("Live: 10 minutes"): "10min",
            mark("Slow: a day"): "slow",
            mark("Slow: three days"): "3days",
            mark("No clock"): "noclock",
        },
    ),
    _words(
        "rules",
        mark("A set of house rules"),
        {label: preset for preset, label in PRESET_NAMES.items()},
    ),
    *(
        _words(name, question, {label: f"{name}={value}" for value, label in values.items()})
        for name, (question, values) in HOUSE_RULES.items()
    ),
    _words(
        "numbers",
        mark("How long nardy's points are numbered"),
        {
            mark("1 to 24"): "numbers=fixed",
            mark("0 to 23"): "numbers=zero",
            mark("24 to 1"): "numbers=own",
        },
    ),
    _words(
        "theme",
        mark("How the board looks"),
        {label: f"theme={theme}" for theme, label in THEME_NAMES.items()},
    ),
    Option("position", mark("A first position of your own, like 6:5,5:5/6:5,5:5"), "text"),
)

MENU = (
    Entry(
        "play",
        mark("Challenge a friend"),
        (
            Option("opponent", mark("Whom to challenge; anyone if left out"), "person"),
            *_TERMS,
            _HINTS,
        ),
    ),
    Entry(
        "join",
        mark("Accept an invitation by its code"),
        (Option("code", mark("The invitation's code"), "text", required=True),),
    ),
    Entry("games", mark("Your open games")),
    Entry("bot", mark("Play the bot"), (*_BOT, *_TERMS)),
    Entry("level", mark("Choose the bot's level, or its coach"), _BOT),
    Entry(
        "move",
        mark("Type a move, like 1-7 4-7"),
        (Option("play", mark("Such as 1-7 4-7"), "text", required=True),),
    ),
    Entry("hint", mark("Ask for a hint, where they are allowed")),
    Entry("board", mark("Post the board again")),
    Entry("resign", mark("Give up a game")),
    Entry("top", mark("The leaderboard"), (_GAME, _PERIOD), groups_only=True),
    Entry(
        "stats",
        mark("A player's rating and record"),
        (Option("player", mark("Whose; yours if left out"), "person"), _GAME),
    ),
    Entry("history", mark("Your past games")),
    Entry("season", mark("Past seasons, or start a new one"), groups_only=True),
    Entry("learn", mark("Lessons on the real board")),
    Entry("rules", mark("The rules in brief"), (_GAME,)),
    Entry("puzzle", mark("The position of the day"), (_GAME,)),
    Entry("dice", mark("Your rolls, and how to check them")),
    Entry(
        "review",
        mark("Review your last game, or a .mat file"),
        (Option("file", mark("A match file to review instead"), "file"),),
    ),
    Entry("export", mark("Get a match as a .mat file")),
    Entry("settings", mark("Set the usual terms here"), (*_TERMS, _HINTS)),
    Entry("prefs", mark("Your own theme, numbering and reminders")),
    Entry("forget", mark("Remove your name and records")),
    Entry("help", mark("How to play")),
    Entry("start", mark("Get started")),
)
