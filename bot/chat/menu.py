"""A command as the platforms' menus list it. Whoever shows a text translates it."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class MenuChoice:
    label: str
    word: str


@dataclass(frozen=True, slots=True)
class MenuOption:
    """A typed option, where a platform has them.

    A person becomes the command's `named` and a file its `file`; any other value joins its `words`.
    """

    name: str
    summary: str
    kind: Literal["person", "text", "number", "choice", "file"]
    choices: tuple[MenuChoice, ...] = ()
    span: range | None = None
    """The values that a number may take."""
    required: bool = False


@dataclass(frozen=True, slots=True)
class MenuEntry:
    name: str
    summary: str
    options: tuple[MenuOption, ...] = ()
    groups_only: bool = False
