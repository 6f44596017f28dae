"""Answer `/find`: start a search, stop it, or keep a stranger away."""

import re

from bot.base.language import _, mark
from bot.base.time import DAY
from bot.chat.buttons import command_button
from bot.chat.intents import Command
from bot.chat.screen import Answer, Refusal
from bot.features.lobby import searches
from bot.features.lobby.searches import LASTS, SEARCH, Search, Status, key_of
from bot.rooms.avoiding import AVOIDED, avoid
from bot.rooms.rooms import OUTSIDE
from bot.tables.pairing import PAIRING
from bot.tables.storage import call_off
from bot.tables.table import TABLE, Placement
from bot.ui import game_choice, private_chats, quotas
from bot.ui.aliases import spelt_games
from bot.ui.context import RequestContext
from bot.ui.guide import not_known
from bot.ui.parse_terms import games_in, tidy
from bot.ui.which_table import likely_terms
from core import Seat, Variant

_SEARCHES = quotas.Quota(
    "searches", 200, DAY, mark("You have reached the limit of {most} searches a day.")
)


async def find(request: RequestContext, command: Command) -> Answer:
    search = await request.tx.get(SEARCH, key_of(request.sender))
    if command.pressed and (found := re.fullmatch("avoid ([0-9a-f]+)", command.words)):
        return await _avoid(request, found[1])
    words = tidy(command.words).strip(" .!")
    if words in ("stop", "cancel", "off"):
        stopped = search and await searches.stop(request.tx, search)
        return Answer(_("I have stopped looking.") if stopped else _("I am not looking just now."))
    if words == "forgive":
        request.tx.drop(AVOIDED, request.sender.id)
        return Answer(_("You may be paired with anyone again."))
    if words == game_choice.MORE:
        games = game_choice.screen(
            _("Which game shall I look for?"),
            lambda name, game: command_button(name, f"find {game}"),
        )
        return Answer(screen=games, private=True)
    variant = games_in(words, _unknown) or (await likely_terms(request)).rules.variant
    return await _start(request, variant, search)


def _unknown(word: str) -> str:
    advice = _(
        "After /find, write {games} or {last}. For terms of your own, invite a friend with /play."
    )
    return not_known(word, advice.format(**spelt_games()))


async def _start(request: RequestContext, variant: Variant, old: Search | None) -> Answer:
    tx = request.tx
    if old and old.status is Status.PAIRED:
        await _check_not_paired(request, old.table)
    if not (chat := await private_chats.of_sender(request)):
        return private_chats.invitation(request, f"find_{variant}")
    await quotas.spend(request, _SEARCHES)
    await quotas.check_open_games(request)
    [rate] = [each.rating for each in request.hooks if each.rating]
    rating = await rate(tx, OUTSIDE, request.sender, variant)
    goes_on = old and old.status is Status.LOOKING
    since = old.since if old and goes_on else tx.now
    # Its message is always posted anew, even after an earlier search's record has lapsed.
    view = Placement(chat.room, postings=old.view.postings + 1 if old else int(tx.now))
    searches.save(tx, Search(request.sender, view, variant, rating, since, tx.now + LASTS))
    return Answer("" if request.chat.private else _("I am looking. See our private chat."))


async def _check_not_paired(request: RequestContext, table_id: str) -> None:
    if (pairing := await request.tx.get(PAIRING, table_id)) and not pairing.outcome:
        raise Refusal(_("I have found you an opponent. Press Ready, or send /find stop."))
    if (table := await request.tx.get(TABLE, table_id)) and table.is_live:
        raise Refusal(_("First finish the game that I found you. /games has its board."))


async def _avoid(request: RequestContext, table_id: str) -> Answer:
    tx = request.tx
    pairing = await tx.get(PAIRING, table_id)
    table = pairing.table if pairing else await tx.get(TABLE, table_id)
    seat = table.seat_of(request.sender) if table and table.strangers else None
    if not table or seat is None:
        raise Refusal(_("That is not one of your games. /games lists them."))
    await avoid(tx, request.sender, table.person(seat.other))
    if await call_off(tx, table_id):
        for each in Seat:
            await searches.resume(tx, table.person(each), table_id)
    return Answer(_("I will not pair you two again, nor tell them so. To undo: /find forgive"))
