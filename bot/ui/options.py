"""Define the menu options that several commands share. Whoever shows a text translates it."""

from bot.base.language import mark
from bot.chat.menu import MenuChoice, MenuOption
from bot.ui.labels import GAMES, PRESET_NAMES, THEME_NAMES
from bot.ui.terms_labels import HOUSE_RULES
from core.match import LENGTHS


def choice(name: str, summary: str, choices: dict[str, str]) -> MenuOption:
    return MenuOption(name, summary, "choice", tuple(MenuChoice(*pair) for pair in choices.items()))


GAME = choice("game", mark("Which game"), {name: game.value for game, name in GAMES.items()})
HINTS = choice(
    "hints", mark("Allow hints, in an unrated game"), {mark("On"): "hints", mark("Off"): "nohints"}
)
TERMS = (
    GAME,
    MenuOption("length", mark("Points to play to; 1 is a single game"), "number", span=LENGTHS),
    choice(
        "clock",
        mark("Time for each turn, or for the whole match"),
        {
            mark("Live: 1 minute"): "1min",
            mark("Live: 3 minutes"): "live",
            mark("Live: 10 minutes"): "10min",
            mark("Slow: a day"): "slow",
            mark("Slow: three days"): "3days",
            mark("Blitz match clock: 1 minute a point"): "clock=blitz",
            mark("Standard match clock: 2 minutes a point"): "clock=standard",
            mark("No clock"): "noclock",
        },
    ),
    choice(
        "rules",
        mark("A set of house rules"),
        {label: preset for preset, label in PRESET_NAMES.items()},
    ),
    *(
        choice(name, question, {label: f"{name}={value}" for value, label in values.items()})
        for name, (question, values) in HOUSE_RULES.items()
    ),
    choice(
        "numbers",
        mark("How long nardy's points are numbered"),
        {
            mark("1 to 24"): "numbers=fixed",
            mark("0 to 23"): "numbers=zero",
            mark("24 to 1"): "numbers=own",
        },
    ),
    choice(
        "theme",
        mark("How the board looks"),
        {label: f"theme={theme}" for theme, label in THEME_NAMES.items()},
    ),
    MenuOption("position", mark("A first position of your own, like 6:5,5:5/6:5,5:5"), "text"),
)
