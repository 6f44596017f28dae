"""A match as the text of a `.mat` file."""

from collections.abc import Collection, Iterable, Iterator
from datetime import date
from typing import NamedTuple

from core.actions import Action, CubeAction, Move, Start
from core.dice import Pledge, Roll
from core.game import Ending, Game
from core.mat.headers import Status, count_entries, write_headers, write_help, write_pledge
from core.mat.names import label
from core.match import Match
from core.position import Seat
from core.rules import Rules

_COLUMN = 33
_SHORTEST_ROW = 16  # GNU Backgammon fills a shorter one with the rest of the row before
_ANSWERS = {CubeAction.TAKE: " Takes", CubeAction.PASS: " Drops"}


class _Sheet(NamedTuple):
    score: tuple[int, int]
    cells: list[tuple[Seat, str]]
    match: Match
    """After the game's last action."""


def write_match(
    rules: Rules,
    length: int,
    actions: Iterable[Action],
    names: tuple[str, str],
    day: date,
    *,
    pledge: Pledge | None = None,
    stopped: bool = False,
    hinted: Collection[Seat] = (),
    took_back: Collection[Seat] = (),
) -> str:
    """`stopped` says that a match which nobody has won will not go on."""
    actions = list(actions)
    match = Match(rules, length)
    sheets: list[_Sheet] = []
    for action in actions:
        game, match = match.game, match.apply(action)
        if isinstance(action, Start):
            sheets.append(_Sheet(match.score, [], match))
        elif game and not game.result:
            sheets[-1].cells.extend((game.actor, text) for text in _cells(game, action))
            sheets[-1] = sheets[-1]._replace(match=match)
    results = sum(bool(sheet.match.game and sheet.match.game.result) for sheet in sheets)
    lines = [
        *write_headers(rules, names, day, _status(match, stopped), count_entries(actions, results)),
        *write_help(hinted, took_back),
        *(write_pledge(pledge) if pledge else ()),
        "",
        f"{length} point match",
    ]
    white, black = map(label, names)
    for number, sheet in enumerate(sheets, 1):
        scores = _row(f" {white} : {sheet.score[0]}", f"{black} : {sheet.score[1]}")
        lines += ["", f" Game {number}", scores, *_rows(sheet)]
    return "\n".join(lines) + "\n"


def _status(match: Match, stopped: bool) -> Status | None:
    if match.forfeited is None:
        return Status(stopped=stopped) if match.winner is None else None
    result = match.game.result if match.game else None
    in_game = result is not None and result.ending is Ending.FORFEITED
    return Status(match.forfeited, between_games=not in_game)


def _cells(game: Game, action: Action) -> Iterator[str]:
    if isinstance(action, Move) and game.roll:
        play = game.rules.turn(game.position, game.roll).follow(action.steps)
        steps = (f"{step.start}/{step.end}{'*' * step.hit}" for step in play.steps)
        yield " ".join([f"{_dice(game.roll)}:", *steps])
    elif action is CubeAction.DOUBLE:
        yield f" Doubles => {game.stake * 2}"
    elif isinstance(action, CubeAction):
        yield _ANSWERS[action]


def _unplayed(game: Game) -> Iterator[tuple[Seat, str]]:
    """A roll that was never played, or else who was to start."""
    if game.roll:
        # After a colon GNU Backgammon would make a forced play itself, even one that wins.
        forced = len(game.rules.plays(game.position, game.roll)) < 2
        yield game.turn, f"{_dice(game.roll)}{'' if forced else ':'} ????"
    elif not game.turns_played:
        yield game.turn, "????"


def _rows(sheet: _Sheet) -> Iterator[str]:
    game = sheet.match.game
    assert game
    rows: list[list[str]] = []
    for seat, text in [*sheet.cells, *_unplayed(game)]:
        if seat is Seat.WHITE or not rows:
            rows.append(["", ""])
        rows[-1][seat] = text
    lines = [[f"{number:3}) {left}", right] for number, (left, right) in enumerate(rows, 1)]
    if game.result:
        winner, _, points, ending = game.result
        wins = f" Wins {points} point{'s' * (points > 1)}"
        if (winner, ending) != (Seat.BLACK, Ending.PASSED):
            lines.append([" " * 5, ""])
        lines[-1][winner] += wins + " and the match" * (sheet.match.winner is not None)
    return (_row(left, right) for left, right in lines)


def _row(left: str, right: str) -> str:
    """Programs find the right column by two spaces, so even a full left one keeps them."""
    return f"{left:{_COLUMN - 2}}  {right}".rstrip().ljust(_SHORTEST_ROW)


def _dice(roll: Roll) -> str:
    return f"{roll.high}{roll.low}"
