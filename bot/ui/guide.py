"""The welcome, the help, and the words that set a game's terms."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import Tap, Verb
from bot.chat.screen import Bold, Button, Code, Keyboard, Screen, Text
from bot.engine.levels import Level
from bot.rooms.terms import THEMES
from bot.ui.aliases import spelt
from bot.ui.labels import clipped, lines, phrase
from bot.ui.options import MENU
from core.rules import OPTIONS

EVERYTHING = "all"
_FIRST_NEEDED = ("level", "board", "resign", "top", "stats")


def command_button(label: str, command: str, *, in_place: bool = False) -> Button:
    return Button(label, str(Tap(Verb.COMMAND, turn=int(in_place), detail=command)))


def welcome(private: bool, group_link: str) -> Screen:
    where = _("Games between people here count for the leaderboard, /top.")
    if private:
        where = _("Add me to a group, and it gets its own leaderboard.")
    text = lines(
        [
            ("🎲 ", Bold(_("Let's play long nardy or backgammon"))),
            _("The dice roll themselves, and every legal move is a button."),
            _("Never played? I start gently, and can give you hints."),
            where,
        ]
    )
    other = command_button(_("Backgammon with the bot"), "bot short")
    more = command_button(_("Learn to play"), "learn"), command_button(_("Help"), "help")
    rows = (*first_steps(), (other,), more)
    return Screen(text, rows + _to_a_group(group_link) if private else rows)


def no_leaderboard_here(group_link: str) -> Screen:
    text = _(
        "Leaderboards belong to groups. Add me to one, and /play a friend there."
        " Your own results are in /stats."
    )
    return Screen((text,), _to_a_group(group_link))


def _to_a_group(link: str) -> Keyboard:
    return ((Button(_("Add me to a group"), "", url=link),),) if link else ()


def manual(private: bool) -> Screen:
    text: list[Text | str] = [
        (Bold(_("At the board")),),
        _(
            "A button such as 1→7 moves a checker from point 1 to point 7, and * marks a hit."
            " Forced moves play themselves. The number by the flag is how many pips a side has"
            " left to go."
        ),
        "",
        *(line for name, line in _commands(private).items() if name in _FIRST_NEEDED),
    ]
    more = command_button(_("Learn to play"), "learn"), command_button(_("Rules"), "rules")
    rest = command_button(_("All commands"), f"help {EVERYTHING}", in_place=True)
    return Screen(lines(text), (*first_steps(), more, (rest,)))


def all_commands(private: bool) -> Screen:
    text: list[Text | str] = [
        (Bold(_("All commands")),),
        *_commands(private).values(),
        "",
        _("The terms go after /play or /bot: “/play short 5” is backgammon to 5 points."),
        _("In hints and reviews, −0.10 pt is what a play costs on average, in points."),
    ]
    return Screen(lines(text), ((command_button(_("Back"), "help", in_place=True),),))


def _commands(private: bool) -> dict[str, str]:
    return {
        entry.name: f"/{entry.name} · {_(entry.summary)}"
        for entry in MENU
        if entry.name != "start" and not (private and entry.groups_only)
    }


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
