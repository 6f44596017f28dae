"""Show a person how their search stands."""

from bot.base.language import _, mark
from bot.chat.buttons import command_button
from bot.chat.screen import Screen
from bot.chat.text import Text, lines, phrase
from bot.delivery.posted import MessagePlan, plan_for
from bot.features.lobby.matching import terms_for
from bot.features.lobby.searches import KEPT_FOR, LASTS, MESSAGE, SEARCH, Search, Status
from bot.store.transaction import Transaction
from bot.ui import game_choice
from bot.ui.context import JobContext
from bot.ui.guide import first_steps
from bot.ui.labels import duration
from bot.ui.terms_labels import terms_line
from core import Variant

_ENDINGS = {
    Status.STOPPED: mark("I have stopped looking."),
    Status.EXPIRED: mark("Nobody else wanted that game just now, so I have stopped looking."),
    Status.MISSED: mark("You were away when an opponent came, so I have stopped looking."),
}


async def plan(context: JobContext, reader: Transaction, message_id: str) -> MessagePlan | None:
    key = message_id.removeprefix(MESSAGE)
    if key == message_id or not (search := await reader.get(SEARCH, key)):
        return None
    return await plan_for(reader, message_id, search.view, lambda: _screen(search), KEPT_FOR)


def _screen(search: Search) -> Screen:
    if search.status is Status.PAIRED:
        return Screen((_("I have found you an opponent."),))
    if search.status is Status.LOOKING:
        return _looking(search.variant)
    again = command_button(_("Look again"), f"find {search.variant}")
    return Screen((_(_ENDINGS[search.status]),), ((again,), *first_steps(search.variant)))


def _looking(variant: Variant) -> Screen:
    how = _(
        "I try near your rating first, then wider, for up to {time}. When someone comes I write"
        " to you here. They see only your display name."
    )
    text: list[Text | str] = [
        phrase(_("🔎 <b>Looking for an opponent</b>")),
        terms_line(terms_for(variant), brief=True),
        "",
        how.format(time=duration(LASTS)),
    ]
    meanwhile = command_button(_("Play the bot meanwhile"), f"bot {variant}", "primary")
    others = game_choice.offered(
        lambda name, game: command_button(_("{game} instead").format(game=name), f"find {game}"),
        command_button(game_choice.more_label(), f"find {game_choice.MORE}"),
        but=variant,
    )
    stop = command_button(_("Cancel"), "find stop")
    return Screen(lines(text), ((meanwhile,), *zip(others), (stop,)))
