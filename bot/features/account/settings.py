"""Answer `/settings`, which has a room's language and the terms that its games start from."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace

from bot.base.language import LANGUAGES, _, mark, own_name, speaking
from bot.chat.buttons import Button, ButtonData, Keyboard, command_button, rows
from bot.chat.intents import Command
from bot.chat.screen import THEMES, Answer, Refusal, Screen
from bot.chat.text import Bold, Text, lines
from bot.rooms.rooms import ROOM, Boards, Room
from bot.rooms.terms import Terms
from bot.tables.storage import live_ids, repaint
from bot.ui.aliases import language_in
from bot.ui.context import RequestContext
from bot.ui.guide import left_out
from bot.ui.labels import THEME_NAMES
from bot.ui.parse_terms import amended, amended_by_button, rules_without_effect
from bot.ui.terms_labels import terms_line
from bot.ui.terms_panel import keyboard, next_of, notes

CHANGE = "set"
"""This is the verb of the buttons that change a setting."""
_BOARDS = {
    Boards.AUTO: (
        mark("Boards: private when busy"),
        mark(
            "When this group has more live boards than I can keep up with, a game starts on"
            " private boards, if both players have a private chat with me."
        ),
    ),
    Boards.PRIVATE: (
        mark("Boards: private"),
        mark("A game starts on private boards, if both players have a private chat with me."),
    ),
    Boards.GROUP: (mark("Boards: in the group"), mark("Every game starts on a board here.")),
}
"""Each choice has its button's label and its explanation."""


async def settings(request: RequestContext, command: Command) -> Answer:
    room = await change(request, command.words) if command.words.strip() else request.room
    note = left_out(rules_without_effect(room.defaults, command.words))
    return replace(_panel(room, ""), toast=note)


async def press(request: RequestContext, data: ButtonData) -> Answer:
    panel, _space, words = data.detail.partition(" ")
    return replace(_panel(await change(request, words, amended_by_button), panel), replaces=True)


async def change(
    request: RequestContext, words: str, amend: Callable[[Terms, str], Terms] = amended
) -> Room:
    """Change a room's settings by these words, if the sender may."""
    await request.check_may_change_settings()
    old = request.room
    language, words = language_in(words)
    refusal = _("Games start on boards=auto, boards=private or boards=group.")
    boards, words = _choice_in(words, "boards", list(Boards), refusal)
    refusal = _("Tournaments are run by organisers=anyone or organisers=admins.")
    organisers, words = _choice_in(words, "organi[sz]ers", ("admins", "anyone"), refusal)
    room = replace(
        old,
        admins_organise=organisers == "admins" if organisers else old.admins_organise,
        defaults=amend(old.defaults, words),
        language=language or old.language,
        boards=Boards(boards or old.boards),
    )
    if room != old:
        request.tx.put(ROOM, room.id, room)
    if room.speaks != old.speaks:
        repaint(request.tx, await live_ids(request.store, room.id))
    return room


def _choice_in(words: str, name: str, values: Collection[str], refusal: str) -> tuple[str, str]:
    """Return the value that the words give a setting, if any, and the other words."""
    if not (found := re.search(rf"(?i)\b{name}\s*=\s*(\w*)", words)):
        return "", words
    if found[1].lower() not in values:
        raise Refusal(refusal)
    return found[1].lower(), words.replace(found[0], " ")


def _panel(room: Room, panel: str) -> Answer:
    with speaking(room.speaks):
        return Answer(screen=_screen(room, panel), private=True)


def _screen(room: Room, panel: str) -> Screen:
    def button(label: str, detail: str) -> Button:
        return ButtonData(CHANGE, detail=detail).button(label)

    text: list[Text] = [
        (Bold(_("New games here start with these terms")),),
        (terms_line(room.defaults),),
    ]
    if not room.chat.private:
        text += [(), (_("An admin can tap to change them. A challenger can still choose others."),)]
    buttons = keyboard(room.defaults, panel, button)
    if not panel:
        language = next_of(room.speaks, LANGUAGES)
        own = [button(f"🌐 {own_name(room.speaks)} ⇄", f" language={language}")]
        place: Keyboard = ()
        if not room.chat.private:
            theme = room.defaults.theme
            label = _(THEME_NAMES[theme]) if theme else _("Challenger's theme")
            own.append(button(f"{label} ⇄", f" theme={next_of(theme, [*THEMES, '']) or 'any'}"))
            boards = f" boards={next_of(room.boards, Boards)}"
            text += [(), (_(_BOARDS[room.boards][1]),)]
            who, others = _("Tournaments: anyone organises"), "admins"
            if room.admins_organise:
                who, others = _("Tournaments: admins organise"), "anyone"
            place = (
                (button(f"{_(_BOARDS[room.boards][0])} ⇄", boards),),
                (button(f"{who} ⇄", f" organisers={others}"),),
            )
        buttons += (*rows(own), *place, *rows(_elsewhere(room)))
    return Screen(lines([*text, *notes(panel)]), buttons)


def _elsewhere(room: Room) -> list[Button]:
    """List the buttons to the settings that have commands of their own."""
    weekly = [] if room.chat.private else [command_button(_("Weekly card"), "weekly")]
    return [
        command_button(_("Daily puzzle"), "daily"),
        *weekly,
        command_button(_("Time zone"), "timezone"),
        command_button(_("My own settings"), "prefs"),
    ]
