"""Describe commands as the platforms' menus list them. Whoever shows a text translates it."""

from dataclasses import dataclass
from typing import Literal

from bot.base.language import in_every_language


@dataclass(frozen=True, slots=True)
class MenuChoice:
    label: str
    word: str


@dataclass(frozen=True, slots=True)
class MenuOption:
    """This is a command's option, on a platform that has typed options.

    A person becomes the command's `named` and a file its `file`; any other value joins its `words`.
    """

    name: str
    summary: str
    kind: Literal["person", "text", "number", "choice", "file"]
    choices: tuple[MenuChoice, ...] = ()
    span: range | None = None
    """A number may take these values."""
    required: bool = False


@dataclass(frozen=True, slots=True)
class MenuEntry:
    name: str
    summary: str
    options: tuple[MenuOption, ...] = ()
    groups_only: bool = False
    first_in: tuple[Literal["group", "private"], ...] = ()
    """It is among the few commands that these kinds of chat offer a newcomer."""
    alias: str = ""
    """This is its name as a text to translate, if it also answers to that in other languages."""

    def is_first_in(self, *, private: bool) -> bool:
        return ("private" if private else "group") in self.first_in

    @property
    def names(self) -> set[str]:
        return {self.name, *(in_every_language(self.alias) if self.alias else ())}
