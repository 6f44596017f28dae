"""Tell of what has just happened at a table, for a caption and for the touch board."""

from bot.base.language import _
from bot.chat.text import SHORT_NAME, Text, lines, phrase
from bot.features.play.outcome import how_won
from bot.tables import picker
from bot.tables.events import Ended, Event, Opened, Played, Refused, Took
from bot.tables.table import Table
from bot.ui import run_words
from bot.ui.labels import player
from core import Seat, Step
from core.games import GAME_SPECS
from core.position import BAR, OFF


def event_line(table: Table, event: Event, numbered_for: Seat) -> Text:
    """Tell of an event, in the point numbers of a picture that is numbered for this seat."""
    seat = event.result.winner if isinstance(event, Ended) else event.seat

    def told(text: str, **values: object) -> Text:
        return phrase(text, who=player(table, seat, SHORT_NAME), **values)

    match event:
        case Opened(throw=None):
            return told(_("{who} starts game {n}"), n=table.games)
        case Opened(throw=(white, black)):
            text = _("{who} won the opening throw, {high} to {low}")
            return told(text, high=max(white, black), low=min(white, black))
        case Played():
            roll, play = run_words.dice_played(event), _play(table, event, numbered_for)
            line = told(_how_played(event), roll=roll, play=play)
            return lines([line, *run_words.stop(table, event)])
        case Took():
            return told(_("{who} took the cube at {value}"), value=event.value)
        case Refused():
            return told(_("{who} refused the resignation"))
    assert isinstance(event, Ended)
    return told(_("{who} <b>won the game {how}</b>"), how=how_won(table, event.result))


def _how_played(played: Played) -> str:
    if not played.steps:
        return _("{who} could not play {roll}")
    if played.forced:
        return _("{who} played {roll}: {play} (forced)")
    return _("{who} played {roll}: {play}")


def _play(table: Table, played: Played, numbered_for: Seat) -> str:
    if numbered_for is played.seat:
        return picker.label(played.steps, table.notation(played.seat))
    across = GAME_SPECS[table.terms.rules.variant].across

    def seen(point: int) -> int:
        return point if point in (BAR, OFF) else across(point)

    steps = [Step(seen(step.start), seen(step.end), step.hit) for step in played.steps]
    return picker.label(steps, table.notation(numbered_for))
