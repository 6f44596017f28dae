"""Point a person to their next step: the first buttons, and the words that set a game's terms."""

from collections.abc import Collection, Sequence

from bot.base.language import _, mark
from bot.chat.buttons import Button, Keyboard, Style, command_button
from bot.chat.intents import Command
from bot.chat.screen import THEMES, Refusal, Screen
from bot.chat.text import Code, Text, clipped, lines, listed, phrase
from bot.engine.levels import Level
from bot.rooms.terms import Terms
from bot.tables.table import Table
from bot.ui import game_choice
from bot.ui.aliases import spelt
from bot.ui.labels import GAMES
from bot.ui.parse_terms import ALL_TERMS, SETUPS
from core import Variant
from core.games import GAME_SPECS
from core.numbering import Numbering
from core.rules import OPTIONS, PRESETS

_NOT_KNOWN = mark("I don't know “{word}”. {advice}")


def to_a_group(link: str) -> Keyboard:
    return ((Button(_("Add me to a group"), "", url=link),),) if link else ()


def not_known(word: str, advice: str) -> str:
    """Name a typed word that means nothing here, and say what to do instead."""
    return _(_NOT_KNOWN).format(word=clipped(word, 30), advice=advice)


def known_words(unknown: str, kinds: Collection[str] = ALL_TERMS) -> Screen:
    """List the words of these kinds. Each works just as it is written."""
    typed, advice = Code(clipped(unknown, 30)), _("These words work, in any order:")
    text: list[Text | str] = [phrase(_(_NOT_KNOWN), word=typed, advice=advice)]
    for title, by_kind in _words().items():
        if words := [word for kind, each in by_kind.items() if kind in kinds for word in each]:
            text.append((f"{title}: ", *listed(Code(spelt(word)) for word in words)))
    if "length" in kinds:
        text.append(_("A match is to any number of points from 1 to 25."))
    if "opponent" in kinds:
        text.append(
            _("To challenge one person in a group, @mention them or reply to their message.")
        )
    return Screen(lines(text))


def _words() -> dict[str, dict[str, Sequence[str]]]:
    """Give each line of the list its words, by their kinds."""
    clocks = "live", f"5{spelt('min')}", "slow", f"3{spelt('days')}", "noclock"
    formats = "knockout", "2 lives", "3 lives", "roundrobin", "league"
    starts = "now", f"{spelt('in')} 30 {spelt('min')}", f"{spelt('tomorrow')} 19:00"
    return {
        _("Format"): {"format": formats},
        _("Start time"): {"format": starts},
        _("Game"): {"game": list(Variant)},
        _("Match length"): {"length": ["1", "5", f"7 {spelt('cube')}", "25"]},
        _("Rules"): {
            "preset": list(PRESETS),
            "cube": ["nocube"],
            "dice": ["named"],
            "hints": ["hints"],
        },
        _("Against the bot"): {"level": [*Level, "coach", "nocoach"]},
        _("Clock"): {"clock": clocks},
        _("Match clock"): {"clock": ["blitz", "standard clock"]},
        _("Setup"): {"setup": [f"{each} setup" if each == "standard" else each for each in SETUPS]},
        _("A position of your own"): {"setup": ["6:15/6:15"]},
        _("Theme"): {"theme": THEMES},
        _("Point numbers"): {"numbers": [f"numbers={each}" for each in Numbering]},
        _("House rules"): {
            name: [f"{_game_for(name)}{name}={value}" for value in values]
            for name, values in OPTIONS.items()
            if name not in ("cube", "dice")
        },
    }


def _game_for(rule: str) -> str:
    """Return the game to type before a house rule, if the usual game has no such rule."""
    game = next(game for game in Variant if rule in GAME_SPECS[game].house_rules)
    return "" if game is Terms().rules.variant else f"{spelt(game)} "


def left_out(words: str) -> str:
    """Tell the sender of words that changed nothing, if there are any."""
    text = _("I left out “{words}”, which does not apply here.")
    return text.format(words=clipped(words, 30)) if words else ""


def play_the_bot(game: Variant, style: Style = "plain", words: str = "") -> Button:
    label = _("Play the bot: {game}").format(game=_(GAMES[game]).lower())
    return command_button(label, f"bot {game} {words}".strip(), style)


def more_games() -> Button:
    return command_button(game_choice.more_label(), f"bot {game_choice.MORE}")


def show_the_board() -> Button:
    return command_button(_("Show the board"), "board", "primary")


def never_again(table: Table) -> Button:
    return command_button(_("Never pair us again"), f"find avoid {table.id}")


def first_steps(usual_game: Variant) -> Keyboard:
    return (play_the_bot(usual_game, "primary"),), (
        command_button(_("Challenge a friend"), "play"),
    )


def only_ones_own(command: Command) -> None:
    """Refuse a command that names someone else, for records that only their owner may see."""
    named = command.named
    if named and not named.is_bot and not named.is_the_same(command.sender):
        text = _("/{command} shows only your own: send it alone. For someone else, use /stats.")
        raise Refusal(text.format(command=command.name))
