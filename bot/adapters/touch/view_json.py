"""Write a table's view, and the answer to a press, as the messages that the page reads."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.adapters.touch.board_json import Json, board_json, look_of
from bot.adapters.touch.steps import step_graph
from bot.chat.buttons import Button
from bot.chat.screen import Answer, Screen
from bot.chat.text import Name, Text, clipped
from bot.tables import log
from bot.tables.events import Ended, Opened, Played
from bot.tables.table import Stage, Table
from bot.ui import run_words
from bot.ui.touch_view import Onlooker, TouchView
from core import Seat

LONGEST_NAME = 32


def view_json(table: Table, onlooker: Onlooker, view: TouchView) -> Json:
    theme = onlooker.profile.theme or table.terms.theme
    scene = replace(view.scene, look=look_of(theme))
    return {
        "type": "view",
        "table": table.id,
        "turn": table.turn,
        "seat": onlooker.seat,
        "over": table.stage is not Stage.PLAYING,
        "winner": table.match.winner,
        "players": [_player(table, seat) for seat in Seat],
        "length": table.match.length,
        "board": board_json(scene),
        "thrown": table.game.is_thrown(map(log.action, reversed(table.log.split()))),
        "graph": view.turn and step_graph(view.turn, view.notation),
        "draft": view.draft,
        "suggestions": [{"label": text_json(label), "steps": s} for label, s in view.suggestions],
        "better": view.better,
        "latest": (latest := log.count_plays(table.log)),
        "events": _events(table, view.event_lines, latest),
        "prompt": text_json(view.prompt),
        "notes": [text_json(note) for note in view.notes],
        "recent": [text_json(line) for line in view.event_lines],
        "about": text_json(view.about),
        "choices": _buttons(table, view.choices),
        "extras": _buttons(table, view.extras),
        "menu": _buttons(table, view.menu),
        "chat": view.chat and _screen(table, view.chat),
    }


def answer_json(table: Table, answer: Answer) -> Json:
    dialog = answer.screen and _screen(table, answer.screen)
    return {"type": "answer", "toast": answer.toast, "dialog": dialog, "review": answer.review}


def _player(table: Table, seat: Seat) -> Json:
    player = table.players[seat]
    return {
        "name": clipped(player.person.name, LONGEST_NAME),
        "score": table.match.score[seat],
        "present": player.on_touch or player.person.is_bot,
    }


def _events(table: Table, lines: Sequence[Text], latest: int) -> list[Json]:
    """List what has moved the checkers lately. The numbers tell the page which are new to it."""
    found: list[Json] = []
    ending: Text = ()
    for event, line in zip(table.events, lines, strict=True):
        if isinstance(event, Ended):
            ending = line
        elif isinstance(event, Opened):
            found.append({"start": table.terms.rules.start, "text": text_json(ending)})
        elif isinstance(event, Played):
            found += ({"play": play, "text": text_json(line)} for play in _plays(event))
    return [{"number": n, **each} for n, each in enumerate(found, latest - len(found) + 1)]


def _plays(played: Played) -> Iterator[Json]:
    """Yield a play, or each group of a run. Only the first of one's own run was thrown."""
    for index, (roll, steps) in enumerate(played.moves()):
        tag = run_words.tag(roll)
        yield {
            "seat": played.seat,
            "dice": roll.dice,
            "run": tag and tag._asdict(),
            "thrown": not index and not played.inherited,
            "steps": steps,
        }


def _screen(table: Table, screen: Screen) -> Json:
    rows = [_buttons(table, row) for row in screen.buttons]
    return {"caption": text_json(screen.caption), "buttons": rows}


def _buttons(table: Table, buttons: Iterable[Button]) -> list[Json]:
    return [
        {
            "label": button.label,
            "data": button.data,
            "style": button.style,
            "seat": table.seat_of(button.by) if button.by else None,
        }
        for button in buttons
    ]


def text_json(text: Text) -> list[tuple[str, str]]:
    """Write each span as its kind and its words, which the page sets as text."""
    return [
        ("plain", span)
        if isinstance(span, str)
        else (
            type(span).__name__.lower(),
            span.person.name if isinstance(span, Name) else span.text,
        )
        for span in text
    ]
