"""Describe games, messages and the menu as the JSON that the page's scripts draw."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

from bot.adapters.page.transcript import CaptionSpan, PageKeyboard, PageMessage, human, keyboard
from bot.adapters.touch.board_json import Json, board_json
from bot.adapters.touch.steps import step_graph
from bot.adapters.touch.view_json import text_json
from bot.base.language import _
from bot.chat.menu import MenuEntry
from bot.chat.screen import Exercise, Screen
from bot.chat.text import Text, name, phrase
from bot.rooms.profiles import Profile
from bot.tables import picker
from bot.tables.dealer import turn_of
from bot.tables.table import Stage, Table, notation
from bot.ui.labels import GAMES, player, versus
from bot.ui.review_view import ReviewViews
from bot.ui.scenes import game_scene
from bot.ui.terms_labels import length_words
from bot.ui.touch_view import ViewMaker
from core import Seat
from renderer import Scene

_NOT_IN_THE_MENU = {"join", "find", "tournament", "start"}
"""These are left out: nobody plays from elsewhere, and the page has its own welcome."""


class TableViews(NamedTuple):
    """These are the app's ways to show a table and a review, which an adapter cannot import."""

    touch: ViewMaker
    card: Callable[[Table], Screen]
    """This shows one that has not begun."""
    reviews: ReviewViews


def game(table: Table) -> Json:
    terms = [_(GAMES[table.terms.rules.variant]), length_words(table.terms.length).lower()]
    if table.log and table.terms.length > 1:
        terms.append("–".join(map(str, table.match.score)))
    players = versus(table) if len(table.players) > 1 else player(table, Seat.WHITE)
    return {
        "id": table.id,
        "players": text_json(players),
        "state": text_json(_state(table)),
        "terms": " · ".join(terms),
        "picture": _picture(table),
    }


def card(table: Table, screen: Screen) -> Json:
    """Describe a challenge, or what became of one."""
    return {
        "caption": text_json(screen.caption),
        "buttons": _buttons(keyboard(screen.buttons), human(screen.awaits)),
        "picture": _picture(table),
    }


def _state(table: Table) -> Text:
    if table.stage is Stage.OPEN:
        return (_("Waiting for an answer"),)
    if table.stage is Stage.PLAYING:
        return phrase(_("On turn: {who}"), who=name(table.person(table.game.actor)))
    if table.match.winner is None:
        return (_("No result"),)
    return phrase(_("Winner: {who}"), who=name(table.person(table.match.winner)))


def message(message: PageMessage) -> Json:
    address = f"/messages/{message.id}"
    return {
        "id": message.id,
        "revision": message.revision,
        "caption": _spans(message.caption),
        "question": _spans(message.question),
        "buttons": _buttons(message.buttons, message.awaits),
        "awaits": message.awaits,
        "picture": message.scene and f"{address}/picture?revision={message.revision}",
        "alt": message.description,
        "exercise": message.exercise and f"{address}/exercise",
        "posted": message.posted,
        "isReminder": message.is_reminder,
        "file": message.file_name
        and {
            "name": message.file_name,
            "url": f"{address}/file?revision={message.revision}",
            "plays": message.is_animation,
        },
    }


def exercise(exercise: Exercise, pictured: Scene, profile: Profile) -> Json:
    """Describe a position for the touch board, numbered and coloured as its picture is."""
    game = exercise.game
    return {
        "board": board_json(replace(game_scene(game, pictured.numbering), look=pictured.look)),
        "graph": step_graph(turn_of(game), notation(pictured.numbering, game.turn)),
        "draft": picker.drafted(game, exercise.draft).steps,
        "effects": {"sounds": profile.sounds, "haptics": profile.haptics},
    }


def menu(entries: Sequence[MenuEntry]) -> list[Json]:
    return [
        {
            "name": entry.name,
            "summary": _(entry.summary),
            "needsWords": any(option.required for option in entry.options),
        }
        for entry in entries
        if entry.name not in _NOT_IN_THE_MENU
    ]


def _spans(text: Iterable[CaptionSpan]) -> list[tuple[str, str]]:
    return [(span.kind, span.text) for span in text]


def _buttons(rows: PageKeyboard, awaits: str) -> list[list[Json]]:
    return [[asdict(button) | {"by": button.by or awaits} for button in row] for row in rows]


def _picture(table: Table) -> str:
    return f"/games/{table.id}/picture?turn={table.turn}-{table.stage}"
