"""The welcome, the help, and the words that set a game's terms."""

from dataclasses import replace

from bot.engine.levels import Level
from bot.play.menu import MENU
from bot.play.taps import Tap, Verb
from bot.screens.screen import Bold, Button, Code, Keyboard, Screen, Text
from bot.screens.wording import clipped, lines
from core.rules import OPTIONS


def command_button(label: str, command: str, *, in_place: bool = False) -> Button:
    return Button(label, str(Tap(Verb.COMMAND, turn=int(in_place), detail=command)))


def welcome(private: bool) -> Screen:
    friends = "Add me to a group to play your friends." if private else "Who wants a game?"
    text = lines(
        [
            ("🎲 ", Bold("Let's play long nardy or backgammon")),
            "The dice roll themselves, and every legal move is a button.",
            friends,
        ]
    )
    return Screen(text, (*_first_steps(private), (command_button("How to play", "help"),)))


def friends_play_in_groups() -> Screen:
    text = "To play a friend, add me to a group that you are both in, and send /play there."
    return Screen((text,), _first_steps(private=True))


def manual(private: bool) -> Screen:
    entries = [e for e in MENU if e.name != "start" and not (private and e.groups_only)]
    text: list[Text | str] = [
        (Bold("Long nardy in brief"),),
        "• Race your 15 checkers counter-clockwise to your last six points, then bear them off.",
        "• Each die moves one checker. A double is four moves.",
        "• One checker a turn may leave the starting stack, the head.",
        "• You cannot land on an opposing checker, so rows of your points are walls.",
        "• Finish before your opponent bears any off and it is a mars, worth more.",
        "",
        (Bold("Backgammon"), " is the same race head-on: a lone checker can be hit and sent back."),
        "",
        (Bold("At the board"),),
        "A button such as 1→7 moves a checker from point 1 to point 7. Forced moves play"
        " themselves. The number by the flag is how many pips a side has left to go.",
        "In hints and reviews, −0.10 pt is what a play costs on average, in points.",
        "",
        *(f"/{entry.name} · {entry.summary}" for entry in entries),
        "",
        "The terms go after the command: “short 5” is backgammon to 5 points.",
    ]
    return Screen(lines(text), _first_steps(private))


def known_words(unknown: str) -> Screen:
    def line(title: str, *words: str) -> Text:
        return f"{title}: ", Code(", ".join(words))

    text: list[Text | str] = [
        ("I don't know ", Code(clipped(unknown, 40)), ". These words work, in any order:"),
        line("Game", "long", "short"),
        line("Match length", "1 to 25"),
        line("Rules", "traditional", "tournament", "cube", "nocube", "named", "hints"),
        line("Against the bot", *Level, "coach", "nocoach"),
        line("Clock", "live", "5min", "slow", "3days", "noclock"),
        line("Setup", "standard", "nack", "stack", "6:5,5:5/6:5,5:5"),
        line("Point numbers", "numbers=fixed|zero|own"),
        line("House rules", *(f"{name}={'|'.join(values)}" for name, values in OPTIONS.items())),
        "To challenge one person in a group, @mention them or reply to their message.",
    ]
    return Screen(lines(text))


def _first_steps(private: bool) -> Keyboard:
    bot = replace(command_button("Play the bot", "bot"), style="primary")
    other = ("Backgammon", "bot short") if private else ("Challenge a friend", "play")
    return ((bot, command_button(*other)),)
