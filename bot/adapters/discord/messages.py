"""Turn a screen into the arguments with which discord.py posts and edits a message."""

import hashlib
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any, NamedTuple

import discord

from bot.adapters.discord.failures import UNKNOWN_MESSAGE
from bot.adapters.discord.markdown import markdown, pinged
from bot.base.language import _, mark, speaking
from bot.chat.buttons import Button, Keyboard, joined
from bot.chat.platform import Outage, RateLimited
from bot.chat.screen import Screen
from bot.store.client import Unavailable
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction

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
UNCONFIRMED = Kind("discord-nonce", str)
"""This records the nonce of a post that may have arrived."""
_KEPT_FOR = 300


class NoUploads(NamedTuple):
    """This is a reason to send words alone, as it is told in place of a picture or of a file."""

    picture: str
    file: str


NO_RIGHT = NoUploads(NO_PICTURES, NO_FILES)
SERVER_LIMITED = NoUploads(
    mark("There are no pictures, because Discord has limited uploads in this server."),
    mark("I can't attach the file, because Discord has limited uploads in this server."),
)
REJECTED = NoUploads(
    mark("Discord would not take the picture."), mark("Discord would not take the file.")
)
_UPLOAD_REFUSALS = {
    50013: NO_RIGHT,
    400001: SERVER_LIMITED,
    20009: REJECTED,  # taken for explicit content
    40005: REJECTED,  # request too large
    50045: REJECTED,  # file too large
}


@dataclass(frozen=True, slots=True)
class MessageArguments:
    """This holds the arguments for one request only, since sending uses up its files."""

    parts: dict[str, Any]
    files: list[discord.File]

    @property
    def as_new(self) -> dict[str, Any]:
        return {**self.parts, "files": self.files} if self.files else self.parts

    @property
    def as_edit(self) -> dict[str, Any]:
        # Without `attachments`, an edit would keep the old picture beside the new.
        return {**self.parts, "attachments": self.files}

    def upload_refusal(self, error: discord.HTTPException) -> NoUploads | None:
        """Give the reason if the error may be about the files, so that words could get through."""
        return _UPLOAD_REFUSALS.get(error.code) if self.files else None


async def compose(screen: Screen, no_uploads: NoUploads | None = None) -> MessageArguments:
    if no_uploads and (screen.scene or screen.file):
        screen = _in_words(screen, no_uploads)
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
    return MessageArguments(parts, files)


def _in_words(screen: Screen, why: NoUploads) -> Screen:
    with speaking(screen.language):
        note = _(why.file if screen.file else why.picture)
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
            style = _STYLES[button.style]  # which a link ignores
            action: Any = {"url": button.url} if button.url else {"custom_id": button.data}
            view.add_item(discord.ui.Button(label=label, style=style, row=row, **action))
    # discord.py keeps no stopped view. Presses come as bare interactions, however old the button.
    view.stop()
    return view


def _in_five_rows(keyboard: Keyboard) -> Keyboard:
    """Fit the buttons into five rows: by joining whole rows, or else by spreading them out.

    Wide rows do no harm: Discord wraps them, and cuts no label.
    """
    if len(keyboard) <= _ROWS:
        return keyboard
    # The last row is seldom of a kind with those above it, so it stays apart if there is room.
    above = joined(keyboard[:-1], _ROWS - 1, lambda _row: _ACROSS)
    if len(above) < _ROWS:
        return (*above, keyboard[-1])
    upper = tuple(button for row in keyboard[:-1] for button in row)
    if len(upper) <= (_ROWS - 1) * _ACROSS:
        return (*_spread(upper, _ROWS - 1), keyboard[-1])
    return _spread(upper + keyboard[-1], _ROWS)


def _spread(buttons: tuple[Button, ...], rows: int) -> Keyboard:
    across = -(-len(buttons) // rows)
    return tuple(buttons[at : at + across] for at in range(0, len(buttons), across))


@asynccontextmanager
async def nonce_for(store: Store, channel: int, screen: Screen) -> AsyncIterator[str]:
    """Give a post its nonce, the same again after a lost reply, so that Discord shows it once.

    Discord remembers a nonce for a few minutes. One made from the screen alone would swallow a
    screen that is meant to be posted twice.
    """
    post = hashlib.blake2b(f"{channel} {screen!r}".encode(), digest_size=12).hexdigest()
    unconfirmed = await store.get(UNCONFIRMED, post)
    nonce = unconfirmed or secrets.token_hex(12)

    async def remember(tx: Transaction) -> None:
        tx.put(UNCONFIRMED, post, nonce, _KEPT_FOR)

    async def forget(tx: Transaction) -> None:
        tx.drop(UNCONFIRMED, post)

    try:
        yield nonce
    except Outage:
        with suppress(Unavailable):
            await store.transact(remember)
        raise
    except discord.HTTPException as error:
        if not unconfirmed or error.code != UNKNOWN_MESSAGE:
            raise
        # The first one arrived, and has been deleted since.
        await store.transact(forget)
        raise RateLimited(0) from None
    if unconfirmed:
        with suppress(Unavailable):
            await store.transact(forget)
