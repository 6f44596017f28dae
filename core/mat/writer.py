"""A match as the text of a `.mat` file."""

import re
from collections.abc import Iterable, Iterator
from datetime import date

from core.actions import Action, CubeAction, Move, Start
from core.game import Game
from core.house_rules import Variant
from core.match import Match
from core.position import Seat
from core.rules import Rules

_COLUMN = 33
_LONGEST_NAME = 24


def write_match(
    rules: Rules, length: int, actions: Iterable[Action], names: tuple[str, str], day: date
) -> str:
    white, black = (_plain(name) for name in names)
    headers = {
        "Site": "Nardy",
        "Player 1": white,
        "Player 2": black,
        "EventDate": f"{day:%Y.%m.%d}",
        "Variation": "Long nardy" if rules.variant is Variant.LONG else "Backgammon",
        "Crawford": "On",
        "Rules": " ".join(f"{name}={value}" for name, value in rules.options.items()),
    }
    lines = [*(f'; [{name} "{value}"]' for name, value in headers.items()), ""]
    lines.append(f"{length} point match")
    for number, (score, cells) in enumerate(_games(Match(rules, length), actions), 1):
        lines += ["", f" Game {number}"]
        lines.append(f"{f' {white} : {score[0]}':{_COLUMN}}{black} : {score[1]}")
        lines += _rows(cells)
    return "\n".join(lines) + "\n"


def _plain(name: str) -> str:
    return " ".join(re.sub(r"[^\w'-]", " ", name).split())[:_LONGEST_NAME].strip() or "Player"


def _games(
    match: Match, actions: Iterable[Action]
) -> list[tuple[tuple[int, int], list[tuple[Seat, str]]]]:
    games: list[tuple[tuple[int, int], list[tuple[Seat, str]]]] = []
    for action in actions:
        before, match = match.game, match.apply(action)
        if isinstance(action, Start):
            games.append((match.score, []))
        elif before and match.game:
            if text := _cell(before, action):
                games[-1][1].append((before.actor, text))
            if result := match.game.result:
                games[-1][1].append((result.winner, f" Wins {result.points} point"))
    return games


def _cell(game: Game, action: Action) -> str:
    if isinstance(action, Move) and game.roll:
        steps = " ".join(f"{start}/{end}" for start, end in action.steps)
        return f"{game.roll.high}{game.roll.low}: {steps}".rstrip()
    if action is CubeAction.DOUBLE:
        return f" Doubles => {game.stake * 2}"
    if isinstance(action, CubeAction):
        return " Takes" if action is CubeAction.TAKE else " Drops"
    return ""


def _rows(cells: list[tuple[Seat, str]]) -> Iterator[str]:
    rows: list[list[str]] = []
    for seat, text in cells:
        if seat is Seat.WHITE or not rows or rows[-1][Seat.BLACK]:
            rows.append(["", ""])
        rows[-1][seat] = text
    for number, (left, right) in enumerate(rows, 1):
        yield f"{f'{number:3}) {left}':{_COLUMN - 1}} {right}".rstrip()
