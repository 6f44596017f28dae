"""This feature runs a group's tournaments, from the card that people join to the champion."""

from bot.base.language import mark
from bot.chat.menu import MenuOption
from bot.features import CommandSpec, Feature, JobSpec
from bot.features.tournament import buttons, commands, entering, messages, rounds, storage
from bot.tables.hooks import Hooks
from bot.ui import options
from core.match import LENGTHS

_FORMAT = options.choice(
    "format",
    mark("How the champion is found"),
    {
        mark("Knock-out"): "knockout",
        mark("Two lives"): "lives=2",
        mark("Three lives"): "lives=3",
        mark("Round robin"): "roundrobin",
        mark("Slow league"): "league",
    },
)
_START = MenuOption("start", mark("Such as: friday 19:00, or: in 30 min"), "text")
_ACTION = options.choice(
    "action",
    mark("Something other than the current tournament"),
    {mark("New tournament"): "new", mark("Past tournaments"): "past"},
)
# The option's own bare number could be taken for a number of players.
_LENGTH = options.choice(
    "length",
    mark("Points to play to; 1 is a single game"),
    {str(n): f"length={n}" for n in LENGTHS},
)
_TERMS = tuple(
    _LENGTH if each.name == "length" else each for each in options.TERMS if each.name != "position"
)

FEATURE = Feature(
    commands=[
        CommandSpec(
            "tournament",
            mark("Run a tournament, or see the one that is on"),
            (_FORMAT, _START, *_TERMS, _ACTION),
            first_in=("group",),
            # Translators: the command's name, one word in lower case.
            alias=mark("tournament"),
            run=commands.tournament,
            order=18,
            linkable=True,
            link_words="join [0-9a-f]{12}",
        )
    ],
    buttons={buttons.VERB: commands.press},
    jobs={storage.ADVANCE: JobSpec(rounds.advance, concurrency=10, posts=False)},
    planner=messages.plan,
    hooks=Hooks(
        table_closed=rounds.after_a_match,
        pairing_closed=rounds.after_a_pairing,
        presence=entering.note_presence,
        forget=entering.forget,
    ),
)
