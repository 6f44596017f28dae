"""Start games outside any group. A code brings the guest, and each player has their own board."""

import re
import secrets
import unicodedata
from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import BROKEN, ButtonData
from bot.chat.intents import Command, Reply
from bot.chat.screen import Answer, Refusal
from bot.chat.text import clipped
from bot.features.play import cards, games
from bot.rooms.rooms import ROOM
from bot.store.records import Kind
from bot.tables.storage import index_names
from bot.tables.table import INVITATION_STANDS_FOR, TABLE, Stage, Table
from bot.ui import hosting, quotas
from bot.ui.context import RequestContext
from bot.ui.guide import left_out
from bot.ui.parse_terms import for_a_match, without_effect
from core import Seat

_TABLE_ID = Kind("invitation", str)
"""This is the table's id under its invitation's code."""
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH = 12
"""This makes 60 bits."""
_LOOKALIKES = str.maketrans("OILАВЕКМНОРСТХ", "011ABEKMH0PCTX")
_TYPED = re.compile(r"(?:[0-9A-Z]{4}\W{0,3}){3}")


async def invite(request: RequestContext, command: Command) -> Answer:
    await hosting.post_challenge(request, table := _new(request, command.words))
    note = left_out(without_effect(table.terms, command.words))
    if not command.named:
        return Answer(note)
    text = _("I can't write to {who} first. Send them this invitation, or /play in a group.")
    return Answer(f"{text.format(who=clipped(command.named.name, 20))} {note}".strip())


async def card(request: RequestContext, command: Command) -> Answer:
    """Make an invitation for inline mode. That asks at every keystroke, so most just expire."""
    if not request.chat.private or not request.platform.link(""):
        raise Refusal(_(BROKEN))
    await quotas.spend(request, quotas.CARDS)
    table = _new(request, command.words)
    request.tx.put(TABLE, table.id, table, INVITATION_STANDS_FOR)
    index_names(request.tx, table)
    return Answer(screen=cards.to_post(table, request.platform.link(cards.payload(table))))


async def join(request: RequestContext, typed: Command | Reply) -> Answer:
    """Show the terms and the hash of the dice. It is the press after this that accepts."""
    code = _code(typed.words)
    if not code:
        raise Refusal(_("A code has 12 letters and digits, like /join 7K2M-9QXD-4PWA"))
    begun = await _table_with(request, code)
    if begun and begun.stage is Stage.PLAYING and begun.seat_of(request.sender) is not None:
        # A host who had never started the bot has only their card to go by.
        return await games.fetch_board(request, begun)
    table = await _invited_to(request, code)
    return Answer(screen=cards.to_accept(table), private=True)


async def accept(request: RequestContext, data: ButtonData) -> Answer:
    begun = await request.tx.get(TABLE, data.table)
    if begun and begun.log and begun.seat_of(request.sender) is Seat.BLACK:
        return Answer()
    table = await _invited_to(request, data.detail)
    if data.turn != table.turn:
        changed = _("The terms have just changed. Read them again, then press Accept.")
        return Answer(changed, screen=cards.to_accept(table), private=True, replaces=True)
    # The host is off in some other chat, and only a new message would tell them.
    table = table.with_placement(Seat.WHITE, table.placements[Seat.WHITE].anew())
    await hosting.seat_guest(request, table, request.placement)
    return Answer(screen=cards.accepted(table), private=True, replaces=True)


def is_a_code(text: str) -> bool:
    """Tell a code that was pasted on its own from talk, or from a move."""
    code = _code(text)
    return not code.isdecimal() and (any(map(str.isdecimal, code)) or (bool(code) and "-" in text))


def _new(request: RequestContext, words: str) -> Table:
    table = hosting.new_table(request, for_a_match(request.room.defaults, words), None)
    code = "".join(secrets.choice(_ALPHABET) for _place in range(_LENGTH))
    request.tx.put(_TABLE_ID, code, table.id, INVITATION_STANDS_FOR)
    return replace(table, code=code)


def _code(text: str) -> str:
    """Read a code in any case or spacing, or out of a whole link."""
    text = unicodedata.normalize("NFKC", text[:200]).rpartition("join_")[2]
    text = re.sub(r"^\W+", "", text.upper().translate(_LOOKALIKES))
    return re.sub(r"\W", "", text) if _TYPED.fullmatch(text.strip()) else ""


async def _table_with(request: RequestContext, code: str) -> Table | None:
    table_id = await request.tx.get(_TABLE_ID, code)
    return await request.tx.get(TABLE, table_id) if table_id else None


async def _invited_to(request: RequestContext, code: str) -> Table:
    table = await _table_with(request, code)
    open_still = table and table.stage is Stage.OPEN and request.tx.now < table.expires
    if (
        not table
        or not open_still
        or not await request.tx.get(ROOM, table.placements[Seat.WHITE].room)
    ):
        raise Refusal(_("That invitation is used, expired or mistyped. Ask for a new one."))
    if table.seat_of(request.sender) is Seat.WHITE:
        raise Refusal(_("This is your own invitation. Your board will come when a friend accepts."))
    return table
