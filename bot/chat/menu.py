"""Describe commands as the platforms' menus list them. Whoever shows a text translates it."""

from dataclasses import dataclass
from typing import Literal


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
