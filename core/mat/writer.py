"""Write a match as the text of a `.mat` file."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from core.actions import Action, CubeAction, Move, Start
from core.dice import Pledge, Run
from core.game import Ending, Game
from core.games import GAME_SPECS
from core.mat.headers import SITE, Status, count_entries, full_name, short_name
from core.mat.runs import LEGEND, group_label
from core.match import Match
from core.position import Seat
from core.position_ids import read_position
from core.rules import OPTIONS, Rules

_COLUMN = 33
_SHORTEST_ROW = 16  # GNU Backgammon fills a shorter one with the rest of the row before
_ANSWERS = {CubeAction.TAKE: " Takes", CubeAction.PASS: " Drops"}


class _WrittenGame(NamedTuple):
    score: tuple[int, int]
    cells: list[tuple[Seat, str]]
    match: Match  # after the game's last action
    actions: list[Action]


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
    position: str = "",
) -> str:
    """Return a match's file. `stopped` says that a match which nobody has won will not go on.

    `position` is the id, in our own text, of the position from which the match was started.
    """
    actions = list(actions)
    match = read_position(position).to_match() if position else Match(rules, length)
    sheets: list[_WrittenGame] = []
    for action in actions:
        game, match = match.game, match.apply(action)
        if isinstance(action, Start):
            sheets.append(_WrittenGame(match.score, [], match, []))
        elif game and not game.result:
            sheet = sheets[-1] = sheets[-1]._replace(match=match)
            sheet.cells.extend((game.actor, text) for text in _cells(game, action, sheet.actions))
            sheet.actions.append(action)
    results = sum(bool(sheet.match.game and sheet.match.game.result) for sheet in sheets)
    headers = _match_headers(rules, names, day) | {"Position": position}
    if status := _status(match, stopped):
        headers |= {"Status": str(status), "Entries": str(count_entries(actions, results))}
    for name, seats in {"Hints": hinted, "Take-backs": took_back}.items():
        headers[name] = ", ".join(f"Player {seat + 1}" for seat in seats)
    if pledge:
        headers |= {"Dice Hash": pledge.hash, "Dice Salt": pledge.salt, "Dice Seed": pledge.seed}
    lines = [f'; [{name} "{value}"]' for name, value in headers.items() if value]
    if GAME_SPECS[rules.variant].runs:
        lines.append(LEGEND)
    lines += ["", f"{length} point match"]
    white, black = map(short_name, names)
    for number, sheet in enumerate(sheets, 1):
        scores = _row(f" {white} : {sheet.score[0]}", f"{black} : {sheet.score[1]}")
        lines += ["", f" Game {number}", scores, *_rows(sheet)]
    return "\n".join(lines) + "\n"


def _match_headers(rules: Rules, names: tuple[str, str], day: date) -> dict[str, str]:
    variations = GAME_SPECS[rules.variant].file_names
    return {
        "Site": SITE,
        "Player 1": full_name(names[Seat.WHITE]),
        "Player 2": full_name(names[Seat.BLACK]),
        "EventDate": f"{day:%Y.%m.%d}",
        "Variation": variations.get(rules.setup, variations["standard"]),
        "Crawford": "On",
        "Rules": " ".join(f"{name}={value}" for name, value in _options(rules).items()),
    }


def _options(rules: Rules) -> dict[str, str]:
    """Return the house rules that matter to the game, and any that a reader would not assume."""
    assumed = Rules.preset(rules.variant)
    fields = {name: name.replace("-", "_") for name in OPTIONS}
    return rules.options | {
        name: getattr(rules, field)
        for name, field in fields.items()
        if getattr(rules, field) != getattr(assumed, field)
    }


def _status(match: Match, stopped: bool) -> Status | None:
    if match.forfeited is None:
        return Status(stopped=stopped) if match.winner is None else None
    result = match.game.result if match.game else None
    in_game = result is not None and result.ending is Ending.FORFEITED
    return Status(match.forfeited, between_games=not in_game)


def _cells(game: Game, action: Action, earlier: Sequence[Action]) -> Iterator[str]:
    if isinstance(action, Move) and game.roll:
        play = game.rules.turn(game.position, game.roll).follow(action.steps)
        steps = (f"{step.start}/{step.end}{'*' * step.hit}" for step in play.steps)
        yield " ".join([f"{_label(game, earlier)}:", *steps])
    elif action is CubeAction.DOUBLE:
        yield f" Doubles => {game.stake * 2}"
    elif isinstance(action, CubeAction):
        yield _ANSWERS[action]


def _unplayed(game: Game, earlier: Sequence[Action]) -> Iterator[tuple[Seat, str]]:
    """Yield the cell for a roll that was never played, or else for who was to start."""
    if game.roll:
        # After a colon GNU Backgammon would make a forced play itself, even one that wins.
        forced = len(game.rules.plays(game.position, game.roll)) < 2
        yield game.turn, f"{_label(game, earlier)}{'' if forced else ':'} ????"
    elif not game.turns_played:
        yield game.turn, "????"


def _rows(sheet: _WrittenGame) -> Iterator[str]:
    game = sheet.match.game
    assert game
    rows: list[list[str]] = []
    for seat, text in [*sheet.cells, *_unplayed(game, sheet.actions)]:
        if seat is Seat.WHITE or not rows or rows[-1][seat]:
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
    """Join two columns, always with two spaces between: programs find the right one by them."""
    return f"{left:{_COLUMN - 2}}  {right}".rstrip().ljust(_SHORTEST_ROW)


def _label(game: Game, earlier: Sequence[Action]) -> str:
    roll = game.roll
    assert roll
    if isinstance(roll, Run) and not game.is_thrown(reversed(earlier)):
        return group_label(roll)
    return f"{roll.high}{roll.low}"
