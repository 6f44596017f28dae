"""What one board must show now: its subject, as its viewers see it and in their language."""

from dataclasses import replace

from bot.base.language import speaking
from bot.base.time import MINUTE
from bot.chat.screen import Screen
from bot.delivery.posted import POSTED, MessagePlan, PostedMessage
from bot.features.play import invitations
from bot.features.play.board import Audience, table_screen
from bot.features.review.screens import study_screen
from bot.features.review.study import STUDY, Study
from bot.rooms.profiles import Profile, profile_of
from bot.rooms.rooms import ROOM, Room, theme_in
from bot.store.transaction import Transaction
from bot.tables import clock, dealer
from bot.tables.storage import count_active_boards, parse_board_id
from bot.tables.table import TABLE, Stage, Table, Viewer
from bot.ui import seats
from bot.ui.context import JobContext

AWAY_AFTER = 5 * MINUTE


async def viewing_of(context: JobContext, board_id: str) -> MessagePlan | None:
    subject_id, viewer = parse_board_id(board_id)
    reader = context.store.reader()
    await reader.fetch(TABLE.key(subject_id), POSTED.key(board_id))
    table = await reader.get(TABLE, subject_id)
    subject = table if table else await reader.get(STUDY, subject_id)
    view = subject.placements.get(viewer) if subject else None
    room = await reader.get(ROOM, view.room) if view else None
    if not subject or not view or not room:
        return None
    board = await reader.get(POSTED, board_id) or PostedMessage()
    with speaking(room.speaks):
        if isinstance(subject, Study):
            screen = study_screen(subject).themed(await theme_in(reader, room))
            return MessagePlan(room, view, board, screen, subject)
        return await _of_a_table(context, reader, subject, viewer, room, board)


async def _of_a_table(
    context: JobContext,
    reader: Transaction,
    table: Table,
    viewer: Viewer,
    room: Room,
    board: PostedMessage,
) -> MessagePlan:
    profile = Profile() if viewer is None else await profile_of(reader, table.person(viewer))
    audience = await _audience(context, table, viewer, room, reader.now)

    def screen(audience: Audience) -> Screen:
        seen = table_screen(seats.numbered(table, profile), audience)
        return seen.themed(profile.theme or table.terms.theme)

    awaited = table.stage is Stage.PLAYING and table.viewer(table.game.actor) is viewer
    plan = MessagePlan(room, table.placements[viewer], board, screen(audience), table, awaited)
    # The bot answers at once, so its opponent knows whose turn it is.
    if not awaited or table.bot or dealer.awaits_engine(table) or board.called == clock.turn(table):
        return plan
    player = table.players[table.game.actor]
    if reader.now < player.acted + AWAY_AFTER:
        return replace(plan, call_at=player.acted + AWAY_AFTER)
    if not (await profile_of(reader, player.person)).called:
        return plan
    return replace(plan, calling=screen(replace(audience, ping=True)))


async def _audience(
    context: JobContext, table: Table, viewer: Viewer, room: Room, now: float
) -> Audience:
    """With an invitation's links, or the way out of a group that has too many boards to feed."""
    platform, _chat = context.locate(room, "")
    if table.stage is Stage.OPEN and table.code:
        platforms = [
            platform,
            *(each for each in context.platforms.values() if each is not platform),
        ]
        links = [link for each in platforms if (link := each.link(invitations.payload(table)))]
        return Audience(viewer, links, platform.share_link(links[0]) if links else "")
    most = platform.most_active_boards
    if viewer is not None or table.stage is not Stage.PLAYING or most is None:
        return Audience(viewer)
    moved = len(table.placements) > 1
    crowded = moved or await count_active_boards(context.store, room.id, now) > most
    return Audience(viewer, [platform.link(f"games_{table.id}")] if crowded else [])
