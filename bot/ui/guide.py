"""Point a person to their next step: the first buttons, and the words that set a game's terms."""

from bot.base.language import _
from bot.chat.buttons import Button, Keyboard, command_button
from bot.chat.intents import Command
from bot.chat.screen import THEMES, Refusal, Screen
from bot.chat.text import Code, Text, clipped, lines, phrase
from bot.engine.levels import Level
from bot.ui.aliases import spelt
from bot.ui.parse_terms import SETUPS
from core import Variant
from core.rules import OPTIONS


def to_a_group(link: str) -> Keyboard:
    return ((Button(_("Add me to a group"), "", url=link),),) if link else ()


def known_words(unknown: str) -> Screen:
    def line(title: str, *words: str) -> Text:
        return f"{title}: ", Code(", ".join(map(spelt, words)))

    heading = _("I don't know <code>{word}</code>. These words work, in any order:")
    clocks = "live", f"5{spelt('min')}", "slow", f"3{spelt('days')}", "noclock"
    text: list[Text | str] = [
        phrase(heading, word=clipped(unknown, 40)),
        line(_("Game"), *Variant),
        line(_("Match length"), _("1 to 25")),
        line(_("Rules"), "traditional", "tournament", "cube", "nocube", "named", "hints"),
        line(_("Against the bot"), *Level, "coach", "nocoach"),
        line(_("Clock"), *clocks),
        line(_("Setup"), *SETUPS, "6:5,5:5/6:5,5:5"),
        line(_("Theme"), *THEMES),
        line(_("Point numbers"), "numbers=fixed|zero|own"),
        line(_("House rules"), *(f"{name}={'|'.join(values)}" for name, values in OPTIONS.items())),
        _("To challenge one person in a group, @mention them or reply to their message."),
    ]
    return Screen(lines(text))


def first_steps() -> Keyboard:
    bot = command_button(_("Play the bot"), "bot", "primary")
    return ((bot, command_button(_("Challenge a friend"), "play")),)


def only_ones_own(command: Command) -> None:
    """Refuse a command that names someone else, for records that only their owner may see."""
    named = command.named
    if named and not named.is_bot and not named.is_the_same(command.sender):
        text = _("/{command} shows only your own: send it alone. For someone else, use /stats.")
        raise Refusal(text.format(command=command.name))
