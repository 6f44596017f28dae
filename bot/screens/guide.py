"""The welcome, the help, and the words that set a game's terms."""

from dataclasses import replace

from bot.engine.levels import Level
from bot.language import _
from bot.play.menu import MENU
from bot.play.taps import Tap, Verb
from bot.play.terms import THEMES
from bot.play.vocabulary import spelt
from bot.screens.rows import rows
from bot.screens.screen import Bold, Button, Code, Keyboard, Screen, Text
from bot.screens.wording import clipped, lines, phrase
from core.rules import OPTIONS


def command_button(label: str, command: str, *, in_place: bool = False) -> Button:
    return Button(label, str(Tap(Verb.COMMAND, turn=int(in_place), detail=command)))


def welcome(private: bool) -> Screen:
    text = lines(
        [
            ("🎲 ", Bold(_("Let's play long nardy or backgammon"))),
            _("The dice roll themselves, and every legal move is a button."),
            _("Invite a friend, or add me to a group.") if private else _("Who wants a game?"),
        ]
    )
    more = [
        command_button(_("Backgammon"), "bot short"),
        command_button(_("Learn to play"), "learn"),
        command_button(_("Help"), "help"),
    ]
    return Screen(text, first_steps() + rows(more))


def manual(private: bool) -> Screen:
    entries = [e for e in MENU if e.name != "start" and not (private and e.groups_only)]
    text: list[Text | str] = [
        (Bold(_("At the board")),),
        _(
            "A button such as 1→7 moves a checker from point 1 to point 7. Forced moves play"
            " themselves. The number by the flag is how many pips a side has left to go."
        ),
        _("In hints and reviews, −0.10 pt is what a play costs on average, in points."),
        "",
        *(f"/{entry.name} · {_(entry.summary)}" for entry in entries),
        "",
        _("The terms go after the command: “short 5” is backgammon to 5 points."),
    ]
    more = command_button(_("Learn to play"), "learn"), command_button(_("Rules"), "rules")
    return Screen(lines(text), (*first_steps(), more))


def known_words(unknown: str) -> Screen:
    def line(title: str, *words: str) -> Text:
        return f"{title}: ", Code(", ".join(map(spelt, words)))

    heading = _("I don't know <code>{word}</code>. These words work, in any order:")
    clocks = "live", f"5{spelt('min')}", "slow", f"3{spelt('days')}", "noclock"
    text: list[Text | str] = [
        phrase(heading, word=clipped(unknown, 40)),
        line(_("Game"), "long", "short"),
        line(_("Match length"), _("1 to 25")),
        line(_("Rules"), "traditional", "tournament", "cube", "nocube", "named", "hints"),
        line(_("Against the bot"), *Level, "coach", "nocoach"),
        line(_("Clock"), *clocks),
        line(_("Setup"), "standard", "nack", "stack", "6:5,5:5/6:5,5:5"),
        line(_("Theme"), *THEMES),
        line(_("Point numbers"), "numbers=fixed|zero|own"),
        line(_("House rules"), *(f"{name}={'|'.join(values)}" for name, values in OPTIONS.items())),
        _("To challenge one person in a group, @mention them or reply to their message."),
    ]
    return Screen(lines(text))


def first_steps() -> Keyboard:
    bot = replace(command_button(_("Play the bot"), "bot"), style="primary")
    return ((bot, command_button(_("Challenge a friend"), "play")),)
