"""Which function answers each command and each button."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import BROKEN, ButtonData, Verb
from bot.chat.intents import Command, Reply
from bot.chat.screen import Answer, Refusal
from bot.features.account import forgetting, guide, preferences, settings
from bot.features.club import dice, seasons, stats, top
from bot.features.history import browsing, exporting
from bot.features.learn import course, puzzles, rules
from bot.features.play import (
    challenges,
    coaching,
    commands,
    games,
    invitations,
    levels,
    resigning,
    turns,
)
from bot.features.review import asking
from bot.features.review.study import STUDY
from bot.tables.storage import is_shown_in
from bot.tables.table import TABLE, Table
from bot.ui.context import RequestContext

_COMMANDS: dict[str, Callable[[RequestContext, Command], Awaitable[Answer]]] = {
    "play": challenges.play,
    "bot": challenges.play_the_bot,
    "move": commands.move,
    "board": commands.board,
    "resign": commands.resign,
    "export": commands.export,
    "review": commands.review,
    "hint": commands.hint,
    "level": levels.choose,
    "top": top.top,
    "stats": stats.stats,
    "season": seasons.season,
    "dice": dice.dice,
    "history": browsing.history,
    "learn": course.learn,
    "rules": rules.rules,
    "puzzle": puzzles.puzzle,
    "settings": settings.settings,
    "prefs": preferences.choose,
    "forget": forgetting.ask,
    "games": games.games,
    "join": invitations.join,
    "invite": invitations.card,
    "help": guide.show_help,
    "start": guide.start,
}
_AT_A_TABLE: dict[Verb, Callable[[RequestContext, ButtonData, Table], Awaitable[Answer]]] = {
    Verb.ACCEPT: challenges.accept,
    Verb.DECLINE: challenges.decline,
    Verb.CANCEL: challenges.cancel,
    Verb.AMEND: challenges.amend,
    Verb.REMATCH: challenges.rematch,
    Verb.DRAFT: turns.draft,
    Verb.CONFIRM: turns.confirm,
    Verb.ROLL: turns.roll,
    Verb.ACT: turns.act,
    Verb.PANEL: turns.show_panel,
    Verb.ASK: turns.ask_to_double,
    Verb.FINISH: turns.finish,
    Verb.HINT: coaching.press_hint,
    Verb.COACH: coaching.answer_coach,
    Verb.REVIEW: asking.press,
    Verb.ENDING: browsing.last_position,
    Verb.RESIGN: resigning.resign,
    Verb.DISMISS: resigning.keep_playing,
    Verb.VERDICT: resigning.answer_offer,
    Verb.EXPORT: exporting.press,
    Verb.CHOOSE: commands.choose,
}
_LINKED = ("learn", "join", "games", "prefs", "history")
"""The commands that a link may run: anyone can make one, so none of them may do harm."""


async def command(request: RequestContext, command: Command) -> Answer:
    name, _space, words = command.words.replace("_", " ").partition(" ")
    if command.name == "start" and name in _LINKED:
        command = replace(command, name=name, words=words)
    return await _COMMANDS.get(command.name, guide.show_help)(request, command)


async def reply(request: RequestContext, reply: Reply) -> Answer:
    if request.chat.private and invitations.is_a_code(reply.words):
        return await invitations.join(request, reply)
    return await commands.reply(request, reply)


async def press(request: RequestContext, data: ButtonData) -> Answer:
    if data.verb is Verb.DEFAULTS:
        return await settings.press(request, data)
    if data.verb is Verb.JOIN:
        return await invitations.accept(request, data)
    if data.verb is Verb.COMMAND:
        name, _space, words = data.detail.partition(" ")
        if name not in _COMMANDS:
            raise Refusal(_(BROKEN))
        pressed = Command(request.id, request.chat, request.sender, name, words, pressed=True)
        answer = await command(request, pressed)
        return replace(answer, replaces=True) if data.turn else answer
    if data.verb is Verb.PAGE:
        study = await request.tx.get(STUDY, data.table)
        if not study or study.view.room != request.room.id:
            raise Refusal(_("That review is no longer kept. Ask for it again with /review."))
        return await asking.turn_page(request, data, study)
    table = await request.tx.get(TABLE, data.table)
    if TABLE.key(data.table) in request.tx.damaged:
        raise Refusal(_("That game's record is damaged. I have kept it, and told my host."))
    if not table or not is_shown_in(table, request.room.id):
        raise Refusal(_("That game is not on here. /games lists yours."))
    return await _AT_A_TABLE[data.verb](request, data, table)
