"""What one board must show now: its subject, as its viewers see it and in their language."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

from bot.base.language import speaking
from bot.chat.screen import Screen
from bot.delivery.posted import BOARD, Board, parse_board_id
from bot.features.play import invitations
from bot.features.play.board import Audience, table_screen
from bot.features.review.screens import study_screen
from bot.features.review.study import STUDY, Study
from bot.rooms.profiles import Profile, profile_of
from bot.rooms.rooms import ROOM, Room, theme_in
from bot.rooms.terms import MINUTE
from bot.store.transaction import Transaction
from bot.tables import clock, dealer
from bot.tables.storage import lively_boards
from bot.tables.table import TABLE, Stage, Table, View, Viewer
from bot.ui import seats
from bot.ui.context import Desk

AWAY_AFTER = 5 * MINUTE


@dataclass(frozen=True)
class Viewing:
    room: Room
    view: View
    board: Board
    """What the chat shows so far."""
    screen: Screen
    subject: Table | Study
    awaited: bool = False
    """The player who must act does so at this board, so it is the one that runs the clock."""
    calling: Screen | None = None
    """The same with a ping, if that player is away and has not been called to this turn."""
    call_at: float | None = None
    """When they will count as away."""

    @cached_property
    def digest(self) -> str:
        return hashlib.blake2b(repr(self.screen).encode(), digest_size=6).hexdigest()


async def viewing_of(desk: Desk, board_id: str) -> Viewing | None:
    subject_id, viewer = parse_board_id(board_id)
    reader = desk.store.reader()
    await reader.fetch(TABLE.key(subject_id), BOARD.key(board_id))
    table = await reader.get(TABLE, subject_id)
    subject = table if table else await reader.get(STUDY, subject_id)
    view = subject.views.get(viewer) if subject else None
    room = await reader.get(ROOM, view.room) if view else None
    if not subject or not view or not room:
        return None
    board = await reader.get(BOARD, board_id) or Board()
    with speaking(room.speaks):
        if isinstance(subject, Study):
            screen = study_screen(subject).dressed(await theme_in(reader, room))
            return Viewing(room, view, board, screen, subject)
        return await _of_a_table(desk, reader, subject, viewer, room, board)


async def _of_a_table(
    desk: Desk, reader: Transaction, table: Table, viewer: Viewer, room: Room, board: Board
) -> Viewing:
    profile = Profile() if viewer is None else await profile_of(reader, table.person(viewer))
    audience = await _audience(desk, table, viewer, room, reader.now)

    def screen(audience: Audience) -> Screen:
        seen = table_screen(seats.numbered(table, profile), audience)
        return seen.dressed(profile.theme or table.terms.theme)

    awaited = table.stage is Stage.PLAYING and table.viewer(table.game.actor) is viewer
    viewing = Viewing(room, table.views[viewer], board, screen(audience), table, awaited)
    # The bot answers at once, so its opponent knows whose turn it is.
    if not awaited or table.bot or dealer.awaits_engine(table) or board.called == clock.turn(table):
        return viewing
    player = table.players[table.game.actor]
    if reader.now < player.acted + AWAY_AFTER:
        return replace(viewing, call_at=player.acted + AWAY_AFTER)
    if not (await profile_of(reader, player.person)).called:
        return viewing
    return replace(viewing, calling=screen(replace(audience, ping=True)))


async def _audience(desk: Desk, table: Table, viewer: Viewer, room: Room, now: float) -> Audience:
    """With an invitation's links, or the way out of a group that has too many boards to feed."""
    platform, _chat = desk.place(room, "")
    if table.stage is Stage.OPEN and table.code:
        platforms = [platform, *(each for each in desk.platforms.values() if each is not platform)]
        links = [link for each in platforms if (link := each.link(invitations.payload(table)))]
        return Audience(viewer, links, platform.share_link(links[0]) if links else "")
    most = platform.lively_boards
    if viewer is not None or table.stage is not Stage.PLAYING or most is None:
        return Audience(viewer)
    moved = len(table.views) > 1
    crowded = moved or await lively_boards(desk.store, room.id, now) > most
    return Audience(viewer, [platform.link(f"games_{table.id}")] if crowded else [])
