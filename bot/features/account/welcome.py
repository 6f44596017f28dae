"""Greet a chat, and answer `/help`."""

from collections.abc import Collection, Sequence

from bot.base.language import _
from bot.chat.buttons import Keyboard, command_button
from bot.chat.intents import Command, Reply
from bot.chat.screen import Answer, Screen
from bot.chat.text import Bold, Text, lines
from bot.tables.storage import live_ids, repaint, unshown
from bot.ui import game_choice, which_table
from bot.ui.context import RequestContext
from bot.ui.guide import first_steps, more_games, play_the_bot, show_the_board, to_a_group

EVERYTHING = "all"
_AT_THE_BOARD = ("level", "board", "resign", "top", "stats")
"""These are listed for someone who is playing, in place of the ways to start."""


async def start(request: RequestContext, command: Command) -> Answer:
    # This is also the greeting when we are let back into a chat, whose boards may be behind.
    repaint(request.tx, await live_ids(request.store, request.room.id))
    repaint(request.tx, await request.store.ranked(unshown(request.room.id)))
    return Answer(screen=_welcome(request))


async def reply(request: RequestContext, reply: Reply) -> Answer | None:
    """Greet someone who writes in private and is not playing."""
    return Answer(screen=_welcome(request)) if request.chat.private else None


async def show_help(request: RequestContext, command: Command) -> Answer:
    if command.words.lower() == EVERYTHING:
        return Answer(screen=_all_commands(_commands(request)), private=True)
    touch = request.platform.touch_board is not None
    onward: Keyboard = ((show_the_board(),),)
    names: Collection[str] = _AT_THE_BOARD
    if not await which_table.meant(request, ""):
        first = (each for each in request.menu if each.is_first_in(private=request.chat.private))
        names = {entry.name for entry in first} - {"help"}
        onward = first_steps((await which_table.likely_terms(request)).rules.variant)
    commands = [line for name, line in _commands(request).items() if name in names]
    return Answer(screen=_manual(commands, onward, touch=touch), private=True)


def _welcome(request: RequestContext) -> Screen:
    private = request.chat.private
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
    usual = request.room.defaults.rules.variant
    bot, friend = first_steps(usual)
    others = zip(game_choice.offered(lambda _name, game: play_the_bot(game), more_games(), usual))
    more = command_button(_("Learn to play"), "learn"), command_button(_("Help"), "help")
    find = (command_button(_("Find an opponent"), "find"),)
    rows = (bot, *others, friend, *([find] if request.platform.link("") else []), more)
    return Screen(text, rows + to_a_group(request.platform.group_link()) if private else rows)


def _manual(commands: Sequence[str], onward: Keyboard, *, touch: bool) -> Screen:
    by_touch = _("Open board brings up the touch board, where you tap or drag the checkers.")
    text: list[Text | str] = [
        (Bold(_("At the board")),),
        _(
            "A button such as 1→7 moves a checker from point 1 to point 7, and * marks a hit."
            " A green button ends your turn. Ringed checkers can move, the way that the small"
            " arrows point. Forced moves play themselves. The number by the flag is how many pips"
            " a side has left to go."
        ),
        *([by_touch] if touch else []),
        "",
        *commands,
    ]
    more = command_button(_("Learn to play"), "learn"), command_button(_("Rules"), "rules")
    rest = command_button(_("All commands"), f"help {EVERYTHING}", in_place=True)
    return Screen(lines(text), (*onward, more, (rest,)))


def _all_commands(commands: dict[str, str]) -> Screen:
    text: list[Text | str] = [
        (Bold(_("All commands")),),
        *commands.values(),
        "",
        _("The terms go after /play or /bot: “/play short 5” is backgammon to 5 points."),
        _("In hints and reviews, −0.10 pt is what a play costs on average, in points."),
    ]
    return Screen(lines(text), ((command_button(_("Back"), "help", in_place=True),),))


def _commands(request: RequestContext) -> dict[str, str]:
    return {
        entry.name: f"/{entry.name} · {_(entry.summary)}"
        for entry in request.menu
        if entry.name != "start" and not (request.chat.private and entry.groups_only)
    }
