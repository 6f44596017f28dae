"""Plan a table's message for one audience: first its challenge card, then its board."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from bot.base.language import _, speaking
from bot.base.time import MINUTE
from bot.chat.buttons import MOST_BUTTONS, Button, command_button, rows
from bot.chat.screen import Screen
from bot.chat.text import phrase
from bot.delivery.posted import POSTED, MessagePlan, PostedMessage
from bot.features.play import cards
from bot.features.play.captions import caption
from bot.features.play.keyboards import keyboard
from bot.rooms.profiles import PROFILE, Profile, profile_of
from bot.rooms.rooms import ROOM, Room
from bot.store.transaction import Transaction
from bot.tables import clock, dealer, picker
from bot.tables.coaching import Coaching
from bot.tables.storage import count_active_boards, parse_board_id
from bot.tables.table import TABLE, Stage, Table, Viewer
from bot.ui import seats
from bot.ui.advice import shown_hint
from bot.ui.context import JobContext
from bot.ui.labels import versus
from bot.ui.scenes import board_scene, card_scene, with_movable, with_result
from renderer import Scene

AWAY_AFTER = 5 * MINUTE


@dataclass(frozen=True, slots=True)
class Audience:
    viewer: Viewer = None
    links: Sequence[str] = ()
    """These lead to an invitation, or from a crowded group to a private board."""
    share_link: str = ""
    ping: bool = False
    mover: Profile = field(default_factory=Profile)
    """This is the profile of the player on turn, if they move at this board."""
    open_board: Callable[[], Button] | None = None
    """This makes the button that opens the touch board, if there is one."""


async def plan(context: JobContext, reader: Transaction, board_id: str) -> MessagePlan | None:
    """Tell the painter what one of a table's boards must show, in its viewers' language."""
    table_id, viewer = parse_board_id(board_id)
    await reader.fetch(TABLE.key(table_id), POSTED.key(board_id), clock.TIMER.key(table_id))
    table = await reader.get(TABLE, table_id)
    view = table.placements.get(viewer) if table else None
    if not table or not view:
        return None
    awaited = table.stage is Stage.PLAYING and table.viewer(table.game.actor) is viewer
    await reader.fetch(ROOM.key(view.room), *(PROFILE.key(one.person.id) for one in table.players))
    if not (room := await reader.get(ROOM, view.room)):
        return None
    posted = await reader.get(POSTED, board_id) or PostedMessage()
    profile = Profile() if viewer is None else await profile_of(reader, table.person(viewer))
    audience = await _audience(context, table, viewer, room, reader.now)
    if awaited:
        audience = replace(audience, mover=await profile_of(reader, table.person(table.game.actor)))
    shown = seats.numbered(table if viewer is not None else _without_private_hint(table), profile)

    def screen(audience: Audience) -> Screen:
        with speaking(room.speaks):
            return _screen(shown, audience)

    theme = profile.theme or table.terms.theme
    plan = MessagePlan(
        room, view, posted, screen(audience), table.owner, table, awaited=awaited, theme=theme
    )
    called = awaited and posted.called == clock.turn(table)
    # The bot answers at once, so its opponent knows whose turn it is.
    if not awaited or called or table.bot or dealer.awaits_engine(table):
        return plan
    player = table.players[table.game.actor]
    # The touch board shows the opponent's move at once, but it may have been left open.
    present = max(each.acted for each in table.players) if player.on_touch else player.acted
    if reader.now < present + AWAY_AFTER:
        return replace(plan, ping_at=present + AWAY_AFTER)
    if not audience.mover.called:
        return plan
    return replace(plan, with_ping=screen(replace(audience, ping=True)))


def _without_private_hint(table: Table) -> Table:
    private = table.stage is Stage.PLAYING and table.players[table.game.actor].hint_on_touch
    return replace(table, coaching=Coaching()) if private and not table.coaching.held else table


async def _audience(
    context: JobContext, table: Table, viewer: Viewer, room: Room, now: float
) -> Audience:
    """Find an invitation's links, or the link out of a group that has too many active boards."""
    platform, chat = context.locate(room, "")
    if table.stage is Stage.OPEN and table.code:
        platforms = [
            platform,
            *(each for each in context.platforms.values() if each is not platform),
        ]
        links = [link for each in platforms if (link := each.link(cards.payload(table)))]
        return Audience(viewer, links, platform.share_link(links[0]) if links else "")
    most, touch_board = platform.most_active_boards, platform.touch_board
    audience = Audience(viewer)
    if touch_board:
        audience = replace(audience, open_board=partial(touch_board.button, chat, table.id))
    if viewer is not None or table.stage is not Stage.PLAYING:
        return audience
    crowded = table.in_private or (
        most is not None
        and (
            len(table.placements) > 1
            or await count_active_boards(context.store, room.id, now) > most
        )
    )
    return replace(audience, links=[platform.link(f"games_{table.id}")] if crowded else [])


def shared_screen(table: Table, mover: Profile | None = None) -> Screen:
    """Return the board as a group sees it, for the local page, which has no chat to post it in."""
    return _screen(table, Audience(mover=mover or Profile()))


def snapshot(table: Table) -> Screen:
    """Show an onlooker how a game on private boards stands."""
    table = as_others_see_it(table)
    return Screen(caption(table, None, None), scene=_scene(table, None))


def _screen(table: Table, audience: Audience) -> Screen:
    viewer = audience.viewer
    if not table.log:
        card = cards.card(table, viewer, audience.links, audience.share_link)
        return _with_own_buttons(card, table, viewer)
    if table.stage is not Stage.PLAYING:
        buttons = keyboard(table, viewer, audience.mover)
        return Screen(caption(table, viewer, None), buttons, board_scene(table, viewer))
    if viewer is None and table.in_private:
        return _moved_away(table, audience)
    moves_here = table.viewer(table.game.actor) is viewer
    if not moves_here:
        table = as_others_see_it(table)
    screen = Screen(
        caption(table, viewer, audience.mover if moves_here else None, ping=audience.ping),
        keyboard(table, viewer, audience.mover, reserved=1 if audience.open_board else 0),
        _scene(table, viewer),
        awaits=table.person(table.game.actor),
    )
    return _with_quicker_board(_with_own_buttons(screen, table, viewer), table, audience)


def as_others_see_it(table: Table) -> Table:
    """Leave out what the mover tries out, which is their own affair and would cost edits."""
    return replace(table, draft="", panel="", coaching=Coaching())


def _scene(table: Table, viewer: Viewer) -> Scene:
    """Mark the checkers that can move, and announce the last game until this one is under way."""
    scene, actor = board_scene(table, viewer), table.game.actor
    if table.coaching.held or shown_hint(table) is not None:
        return scene
    if table.viewer(actor) is viewer and dealer.engine_seat(table) is None and table.game.roll:
        draft = (picker.settled if table.draft else picker.drafted)(table.game, table.draft)
        scene = with_movable(scene, dealer.turn_of(table.game), draft)
    result = table.unseen_result(viewer)
    # With a cube, each turn after the first may begin with a decision that needs the whole board.
    cube_matters = table.game.cube and table.game.turns_played
    if result and not table.draft and not cube_matters:
        return with_result(scene, table, result, table.games_finished)
    return scene


def _with_own_buttons(screen: Screen, table: Table, viewer: Viewer) -> Screen:
    def belongs(button: Button) -> bool:
        owner = button.by or screen.awaits
        seat = table.seat_of(owner) if owner else None
        return seat is None or viewer is table.viewer(seat) or (viewer is None and not table.log)

    kept = (tuple(filter(belongs, row)) for row in screen.buttons)
    return replace(screen, buttons=tuple(filter(None, kept)))


def _with_quicker_board(screen: Screen, table: Table, audience: Audience) -> Screen:
    """Offer the touch board or, in a crowded group with none, a private board."""
    fits, note = sum(map(len, screen.buttons)) < MOST_BUTTONS, ""
    if audience.open_board:
        button = audience.open_board()
        if table.on_touch:
            note = _("This game is being played on the touch board, so this picture may be behind.")
        elif audience.links:
            note = _("Boards are slow in a busy group. Tap Open board to play with no waiting.")
    elif audience.links and fits:
        button = Button(_("Play in private"), "", url=audience.links[0])
        note = _("Boards are slow in a busy group. A private one is quick, and still counts here.")
    else:
        return screen
    return replace(
        screen,
        caption=(*screen.caption, "\n", note) if note else screen.caption,
        buttons=(*screen.buttons, (button,)) if fits else screen.buttons,
    )


def _moved_away(table: Table, audience: Audience) -> Screen:
    text = _("{players}\nThis game is played on private boards. Its result will be posted here.")
    buttons = [Button(_("Open my board"), "", url=link) for link in audience.links if link]
    if table.watched_from:
        look = command_button(_("Take a look"), f"games {table.id}")
        buttons.append(audience.open_board() if audience.open_board else look)
    scene = replace(card_scene(table), subtitle=_("Being played in private"))
    return Screen(phrase(text, players=versus(table)), rows(buttons), scene)
