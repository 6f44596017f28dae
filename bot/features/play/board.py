"""A table's message, for one audience: first its challenge card, then its board."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.base.language import _
from bot.chat.buttons import Button, Keyboard, command_button
from bot.chat.screen import Screen
from bot.chat.text import phrase
from bot.features.play import cards
from bot.features.play.captions import caption
from bot.features.play.keyboards import keyboard
from bot.tables.table import Coaching, Stage, Table, Viewer
from bot.ui.labels import versus
from bot.ui.scenes import board_scene, card_scene

_MOST_BUTTONS = 25


@dataclass(frozen=True, slots=True)
class Audience:
    viewer: Viewer = None
    links: Sequence[str] = ()
    """To an invitation, or from a crowded group to a private board."""
    share_link: str = ""
    ping: bool = False


def table_screen(table: Table, audience: Audience) -> Screen:
    viewer = audience.viewer
    if not table.log:
        card = cards.card(table, viewer, audience.links, audience.share_link)
        return _with_own_buttons(card, table, viewer)
    if table.stage is not Stage.PLAYING:
        buttons = keyboard(table) + _to_the_leaderboard(table, viewer)
        return Screen(caption(table, viewer), buttons, board_scene(table, viewer))
    if viewer is None and table.in_private:
        return _moved_away(table, audience.links)
    if table.viewer(table.game.actor) is not viewer:
        # What the other player tries out is their own affair, and would cost edits here.
        table = replace(table, draft="", panel="", coaching=Coaching())
    words, awaits = caption(table, viewer, ping=audience.ping), table.person(table.game.actor)
    screen = Screen(words, keyboard(table), board_scene(table, viewer), awaits=awaits)
    return _with_way_out(_with_own_buttons(screen, table, viewer), audience.links)


def _to_the_leaderboard(table: Table, viewer: Viewer) -> Keyboard:
    """Only a group has one, so a player's own board does not offer it."""
    if viewer is not None or not table.players[0].rating:
        return ()
    return ((command_button(_("Leaderboard"), f"top {table.terms.rules.variant}"),),)


def _with_own_buttons(screen: Screen, table: Table, viewer: Viewer) -> Screen:
    def belongs(button: Button) -> bool:
        owner = button.by or screen.awaits
        seat = table.seat_of(owner) if owner else None
        return seat is None or viewer is table.viewer(seat) or (viewer is None and not table.log)

    rows = (tuple(filter(belongs, row)) for row in screen.buttons)
    return replace(screen, buttons=tuple(filter(None, rows)))


def _with_way_out(screen: Screen, links: Sequence[str]) -> Screen:
    if not links or sum(map(len, screen.buttons)) >= _MOST_BUTTONS:
        return screen
    why = _("Boards are slow in a busy group. A private one is quick, and still counts here.")
    buttons = (*screen.buttons, (Button(_("Play in private"), "", url=links[0]),))
    return replace(screen, caption=(*screen.caption, "\n", why), buttons=buttons)


def _moved_away(table: Table, links: Sequence[str]) -> Screen:
    text = _("{players}\nThis game goes on in private. Its result will be posted here.")
    buttons = tuple((Button(_("Open my board"), "", url=link),) for link in links)
    scene = replace(card_scene(table), subtitle=_("Being played in private"))
    return Screen(phrase(text, players=versus(table)), buttons, scene)
