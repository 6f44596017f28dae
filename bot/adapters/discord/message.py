"""A screen as the arguments that discord.py sends and edits with."""

from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any

import discord

from bot.adapters.discord.markdown import markdown, pinged
from bot.base.language import _, mark, speaking
from bot.chat.buttons import Button, Keyboard
from bot.chat.screen import Screen

NO_PICTURES = mark("For pictures, an admin can allow me Attach Files in this channel.")
NO_FILES = mark("I can't attach the file. An admin can allow me Attach Files in this channel.")

_LONGEST_ALT_TEXT = 1024
_LONGEST_LABEL = 80
_ROWS = _ACROSS = 5
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "success": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}


@dataclass(frozen=True, slots=True)
class Message:
    """Good for one request, which uses up its files."""

    parts: dict[str, Any]
    files: list[discord.File]

    @property
    def as_new(self) -> dict[str, Any]:
        return {**self.parts, "files": self.files} if self.files else self.parts

    @property
    def as_edit(self) -> dict[str, Any]:
        """Without `attachments`, an edit would keep the old picture beside the new."""
        return {**self.parts, "attachments": self.files}


async def compose(screen: Screen, *, attach: bool = True) -> Message:
    if not attach and (screen.scene or screen.file):
        screen = _in_words(screen)
    files = []
    if picture := await screen.picture():
        alt_text = screen.description[:_LONGEST_ALT_TEXT] or None
        files.append(discord.File(BytesIO(picture), "board.jpg", description=alt_text))
    if screen.file:
        files.append(discord.File(BytesIO(screen.file.content), screen.file.name))
    mentions = discord.AllowedMentions.none()
    mentions.users = [discord.Object(user) for user in pinged(screen.caption)]
    parts = {
        "content": markdown(screen.caption),
        "view": _view(screen.buttons),
        "allowed_mentions": mentions,
    }
    return Message(parts, files)


def _in_words(screen: Screen) -> Screen:
    with speaking(screen.language):
        note = _(NO_FILES if screen.file else NO_PICTURES)
    return replace(
        screen, caption=(*screen.in_words().caption, "\n\n", note), scene=None, file=None
    )


def _view(keyboard: Keyboard) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, buttons in enumerate(_in_five_rows(keyboard)):
        for button in buttons:
            label = button.label
            if len(label) > _LONGEST_LABEL:
                label = label[: _LONGEST_LABEL - 1] + "…"
            if button.url:
                view.add_item(discord.ui.Button(label=label, url=button.url, row=row))
            else:
                style = _STYLES[button.style]
                view.add_item(
                    discord.ui.Button(label=label, custom_id=button.data, style=style, row=row)
                )
    # discord.py keeps no stopped view. Presses come as bare interactions, however old the button.
    view.stop()
    return view


def _in_five_rows(keyboard: Keyboard) -> Keyboard:
    """Discord wraps a wide row and cuts no label. The last row stays apart if there is room."""
    if len(keyboard) <= _ROWS:
        return keyboard
    upper = tuple(button for row in keyboard[:-1] for button in row)
    if len(upper) <= (_ROWS - 1) * _ACROSS:
        return (*_spread(upper, _ROWS - 1), keyboard[-1])
    return _spread(upper + keyboard[-1], _ROWS)


def _spread(buttons: tuple[Button, ...], rows: int) -> Keyboard:
    across = -(-len(buttons) // rows)
    return tuple(buttons[at : at + across] for at in range(0, len(buttons), across))
