"""The commands, as each platform's menu lists them. Whoever shows a text translates it."""

from bot.base.language import mark
from bot.chat.menu import MenuChoice, MenuEntry, MenuOption
from bot.ui.labels import LEVELS, PRESET_NAMES, THEME_NAMES
from bot.ui.terms_labels import HOUSE_RULES
from core.match import LENGTHS


def _words(name: str, summary: str, choices: dict[str, str]) -> MenuOption:
    return MenuOption(name, summary, "choice", tuple(MenuChoice(*pair) for pair in choices.items()))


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
    MenuOption("length", mark("Points to play to; 1 is a single game"), "number", span=LENGTHS),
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
    MenuOption("position", mark("A first position of your own, like 6:5,5:5/6:5,5:5"), "text"),
)

MENU = (
    MenuEntry(
        "play",
        mark("Challenge a friend"),
        (
            MenuOption("opponent", mark("Whom to challenge; anyone if left out"), "person"),
            *_TERMS,
            _HINTS,
        ),
    ),
    MenuEntry(
        "join",
        mark("Accept an invitation by its code"),
        (MenuOption("code", mark("The invitation's code"), "text", required=True),),
    ),
    MenuEntry("games", mark("Your open games")),
    MenuEntry("bot", mark("Play the bot"), (*_BOT, *_TERMS)),
    MenuEntry("level", mark("Choose the bot's level, or its coach"), _BOT),
    MenuEntry(
        "move",
        mark("Type a move, like 1-7 4-7"),
        (MenuOption("play", mark("Such as 1-7 4-7"), "text", required=True),),
    ),
    MenuEntry("hint", mark("Ask for a hint, where they are allowed")),
    MenuEntry("board", mark("Post the board again")),
    MenuEntry("resign", mark("Give up a game")),
    MenuEntry("top", mark("The leaderboard"), (_GAME, _PERIOD), groups_only=True),
    MenuEntry(
        "stats",
        mark("A player's rating and record"),
        (MenuOption("player", mark("Whose; yours if left out"), "person"), _GAME),
    ),
    MenuEntry("history", mark("Your past games")),
    MenuEntry("season", mark("Past seasons, or start a new one"), groups_only=True),
    MenuEntry("learn", mark("Lessons on the real board")),
    MenuEntry("rules", mark("The rules in brief"), (_GAME,)),
    MenuEntry("puzzle", mark("The position of the day"), (_GAME,)),
    MenuEntry("dice", mark("Your rolls, and how to check them")),
    MenuEntry(
        "review",
        mark("Review your last game, or a .mat file"),
        (MenuOption("file", mark("A match file to review instead"), "file"),),
    ),
    MenuEntry("export", mark("Get a match as a .mat file")),
    MenuEntry("settings", mark("Set the usual terms here"), (*_TERMS, _HINTS)),
    MenuEntry("prefs", mark("Your own theme, numbering and reminders")),
    MenuEntry("forget", mark("Remove your name and records")),
    MenuEntry("help", mark("How to play")),
    MenuEntry("start", mark("Get started")),
)
