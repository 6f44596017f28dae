"""One message, as every platform shows it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

from bot.base.language import speaking, spoken
from bot.chat.buttons import Keyboard
from bot.chat.intents import Person
from bot.chat.text import Text
from bot.chat.text_board import describe
from renderer import Look, Scene
from renderer.pictures import Picture, jpeg

_DRAWING_THREAD = ThreadPoolExecutor(1, "picture")
"""More threads would only take turns with the event loop, and each keeps its own memory."""

TEXT = "text"
THEMES = (*Look, TEXT)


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

    def themed(self, theme: str) -> "Screen":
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
        return await asyncio.get_running_loop().run_in_executor(_DRAWING_THREAD, jpeg, self.scene)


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


class Refusal(Exception):
    """Nothing changes, and the sender is told why. With no message, they are told nothing."""
