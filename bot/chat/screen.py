"""One message, as every platform shows it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.base.language import speaking, spoken
from bot.chat.intents import Person
from bot.chat.text_board import describe
from bot.rooms.terms import TEXT
from renderer import Look, Scene
from renderer.pictures import Picture, jpeg

_EASEL = ThreadPoolExecutor(1, "picture")
"""More threads would only take turns with the event loop, and each keeps its own memory."""


@dataclass(frozen=True, slots=True)
class Bold:
    text: str


@dataclass(frozen=True, slots=True)
class Code:
    """Something to type, or a figure to copy."""

    text: str


@dataclass(frozen=True, slots=True)
class Name:
    """A person's name, shown as they typed it. It notifies them only with `ping`."""

    person: Person
    ping: bool = False


@dataclass(frozen=True, slots=True)
class Link:
    """An address of our own making, shown in full."""

    text: str


Span = str | Bold | Code | Name | Link
Text = tuple[Span, ...]
"""No span is markup: an adapter escapes all of them."""


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    data: str
    """At most 64 ASCII characters, and unique on its screen. Empty for a link."""
    style: Literal["plain", "primary", "success", "danger"] = "plain"
    by: Person | None = None
    """Whose button it is, if not the one whom the screen `awaits`."""
    url: str = ""
    """What it opens, in place of being pressed."""


Keyboard = tuple[tuple[Button, ...], ...]
"""At most 25 buttons, and five in a row. Long labels may make more than five rows."""


@dataclass(frozen=True, slots=True)
class File:
    name: str
    content: bytes

    @property
    def is_animation(self) -> bool:
        return self.name.endswith(".gif")


@dataclass(frozen=True, slots=True)
class Screen:
    caption: Text
    """At most 1,024 characters beside a picture or a file, and 2,000 without."""
    buttons: Keyboard = ()
    scene: Picture | None = None
    file: File | None = None
    awaits: Person | None = None
    """Who must act, for a keyboard that two players share."""
    language: str = field(default_factory=spoken)
    """For what an adapter must add to it."""

    def dressed(self, theme: str) -> "Screen":
        """In one of `THEMES`, or as it is for none."""
        if not theme or not self.scene:
            return self
        if theme == TEXT:
            return self.in_words()
        return replace(self, scene=replace(self.scene, look=Look(theme)))

    def in_words(self) -> "Screen":
        """With no picture. A board is written out; other pictures only repeat their captions."""
        board = ("\n\n", self.description) if isinstance(self.scene, Scene) else ()
        return replace(self, caption=(*self.caption, *board), scene=None)

    @property
    def description(self) -> str:
        """What the picture shows, for those who cannot see it."""
        with speaking(self.language):
            return describe(self.scene) if self.scene else ""

    async def picture(self) -> bytes | None:
        """The scene as a JPEG, drawn off the event loop."""
        if not self.scene:
            return None
        return await asyncio.get_running_loop().run_in_executor(_EASEL, jpeg, self.scene)


@dataclass(frozen=True, slots=True)
class Answer:
    """What the sender of an intent gets at once. Boards are not answers: they are painted."""

    toast: str = ""
    """A line of at most 200 characters, for the sender alone where the platform allows."""
    echo: str = ""
    """What a press did, for platforms where a toast fades by itself: the board may be late."""
    screen: Screen | None = None
    private: bool = False
    """The screen is for the sender alone, where the platform allows."""
    replaces: bool = False
    """The screen takes the place of the message whose button was pressed."""
    played: bool = False
    """It took a game forward."""
    unsaved: bool = False
    """Redis is away. It is safe to hand the intent in again, and the toast asks for that."""
