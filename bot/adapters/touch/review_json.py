"""Write a review, and one of its games, as the messages that the page reads."""

from collections.abc import Sequence
from dataclasses import replace

from bot.adapters.touch.board_json import Json, board_json, look_of
from bot.adapters.touch.view_json import LONGEST_NAME, text_json
from bot.chat.text import clipped
from bot.ui.review_view import Finding, MatchView, ReviewRow
from core import Seat


def match_json(match: MatchView, game: int, theme: str) -> Json:
    return {
        "type": "review",
        "look": look_of(theme),
        "names": [clipped(person.name, LONGEST_NAME) for person in match.people],
        "games": [each._asdict() for each in match.games],
        "game": game,
        "summary": [text_json(line) for line in match.summary],
        "percent": match.percent,
        "problem": match.problem,
    }


def game_json(game: int, rows: Sequence[ReviewRow], near: Seat, theme: str) -> Json:
    """Write the layout once, since it is the same in every row and is most of a board's bytes."""
    look = look_of(theme)
    boards = [board_json(replace(row.scene, seen_from=near, look=look)) for row in rows]
    layouts = [board.pop("layout") for board in boards]
    return {
        "type": "game",
        "game": game,
        "layout": layouts[0],
        "rows": [_row(row, board) for row, board in zip(rows, boards, strict=True)],
    }


def _row(row: ReviewRow, board: Json) -> Json:
    return {
        "board": board,
        "score": row.scene.score and row.scene.score._asdict(),
        "turn": row.turn,
        "roll": row.roll,
        "chance": round(row.chance, 3),
        "played": row.played._asdict(),
        "id": row.position_id,
        "remark": row.remark,
        "finding": row.finding and _finding(row.finding),
        "figures": [text_json(line) for line in row.figures],
    }


def _finding(finding: Finding) -> Json:
    return {
        "grade": finding.grade,
        "cost": finding.cost,
        "better": finding.better._asdict(),
        "reason": [text_json(line) for line in finding.reason],
    }
