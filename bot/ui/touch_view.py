"""Define what a touch board shows one viewer. A feature fills it in, and an adapter sends it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.chat.buttons import Button
from bot.chat.screen import Screen
from bot.chat.text import Text
from bot.rooms.profiles import Profile
from bot.tables.table import Table
from core import Seat, Step
from core.notation import Notation
from core.turn import Turn
from renderer import Scene


class Onlooker(NamedTuple):
    """This says for whom a view is made."""

    seat: Seat | None
    """A spectator has none."""
    profile: Profile
    shared_screen: bool = False
    """The players take turns at one screen, which has no chat beside it."""


class Suggestion(NamedTuple):
    label: Text
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class TouchView:
    """It holds neither the seed nor the other player's hints, so it is safe to send whole."""

    scene: Scene
    """This has the position before any step of this turn."""
    notation: Notation
    prompt: Text
    about: Text
    """This names the game and its terms."""
    notes: tuple[Text, ...] = ()
    has_tip: bool = False
    """A tip is due in this turn, so the viewer's profile changes when they have played it."""
    event_lines: tuple[Text, ...] = ()
    """There is one for each of the table's events."""
    turn: Turn | None = None
    """This is given while the viewer may move."""
    draft: tuple[Step, ...] = ()
    """These steps were tapped in the chat, or wait for the coach."""
    suggestions: tuple[Suggestion, ...] = ()
    better: tuple[Step, ...] | None = None
    """The coach prefers this play to the one that was handed in."""
    choices: tuple[Button, ...] = ()
    """The table waits for one of these, so they take the place of Undo and Done."""
    extras: tuple[Button, ...] = ()
    menu: tuple[Button, ...] = ()
    chat: Screen | None = None
    """A shared screen also gets the chat's own caption and buttons."""


ViewMaker = Callable[[Table, Table | None, Onlooker], TouchView]
"""This makes the view of a table that has begun, given any rematch that has been offered."""
