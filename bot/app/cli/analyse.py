"""`nardy analyse` reviews the games of match files, for a terminal or for a program."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from functools import partial

from bot.app.cli.match_files import answer_files, game_heading, heading, leniently, player_names
from bot.app.cli.printing import run_text
from bot.engine.advice import CUBE_CHOICES, Mistake
from bot.engine.performance import Tallies, Tally, combined, overall
from bot.engine.reasons import reason_text
from bot.engine.recorded_turns import is_win_only, recorded_turns
from bot.engine.review import Blunder, CubeMistake, Review, examine, summarise
from bot.ui.figures import pr_figure
from core import Run, Seat
from core.mat import MatchRecord
from core.notation import Notation

_COSTLIEST = 3
_WIPE = "\r\x1b[K"


def run(arguments: argparse.Namespace) -> int:
    tell = _as_json if arguments.json else partial(_as_text, arguments.all)
    return answer_files(arguments, tell, leniently)


def _as_text(every_mistake: bool, path: str, match: MatchRecord) -> str:
    names, reviews = player_names(match), _reviews(match)
    lines = [heading(path, match), *(f"Passed over: {note}" for note in match.passed_over)]
    for number, (game, review) in enumerate(zip(match.games, reviews, strict=True), 1):
        lines += ["", game_heading(number, game, match), *_table(names, [review])]
        shown = review.blunders if every_mistake else review.blunders[:_COSTLIEST]
        for rank, blunder in enumerate(shown, 1):
            lines += _blunder_lines(rank, names[blunder.seat], review, blunder)
        if left := len(review.blunders) - len(shown):
            lines.append(f"  --all lists {left} more.")
    if len(reviews) > 1:
        lines += ["", "The whole match", *_table(names, reviews)]
    return "\n".join(lines)


def _as_json(_: str, match: MatchRecord) -> str:
    reviews = _reviews(match)
    games = []
    for game, review in zip(match.games, reviews, strict=True):
        mistakes = [_blunder_fields(review, blunder) for blunder in review.blunders]
        games.append(
            {
                "winner": None if game.winner is None else game.winner + 1,
                "points": game.points,
                "players": _players(match.names, [review]),
                "chances": [round(chance, 4) for chance in review.chances],
                "blunders": mistakes[:_COSTLIEST],
                "mistakes": mistakes,
            }
        )
    notes = list(map(str, match.passed_over))
    return json.dumps(
        {"players": _players(match.names, reviews), "games": games, "passed_over": notes}
    )


def _reviews(match: MatchRecord) -> list[Review]:
    reviews = []
    try:
        for number, game in enumerate(match.games, 1):
            turns, analyses = recorded_turns(game, match.length, is_win_only(match)), []
            for done, turn in enumerate(turns):
                _progress(f"Game {number} of {len(match.games)}: {done / len(turns):.0%}")
                analyses += examine([turn])
            reviews.append(summarise(analyses, win_only=is_win_only(match)))
    finally:
        _progress("")
    return reviews


def _progress(text: str) -> None:
    if sys.stderr.isatty():
        print(_WIPE + text, end="", file=sys.stderr, flush=True)


def _tallies(reviews: Sequence[Review], seat: Seat) -> Tallies:
    return combined(review.tallies[seat] for review in reviews if review.tallies)


def _table(names: Sequence[str], reviews: Sequence[Review]) -> Iterator[str]:
    width = max(map(len, names))
    for seat, name in zip(Seat, names, strict=True):
        rate, decisions, luck = overall(review.players[seat] for review in reviews)
        errors = f"error rate {rate:5.1f} over {_counted(decisions, 'decision')}"
        dice = "" if luck is None else f", luck {luck:+z.2f}"
        yield f"  {name:{width}}  {errors if decisions else 'no decisions'}{dice}"
        if (both := (tallies := _tallies(reviews, seat)).both).decisions:
            level = f", {both.level}" if both.level else ""
            yield (
                f"  {'':{width}}  PR {pr_figure(both)}{level}"
                f" (checkers {pr_figure(tallies.checkers)}, cube {pr_figure(tallies.cube)});"
                f" {_counted(both.blunders, 'blunder')}, {_counted(both.errors, 'error')}"
            )


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _blunder_lines(rank: int, name: str, review: Review, blunder: Blunder) -> Iterator[str]:
    game = blunder.game
    roll = f" with {game.roll}" if game.roll else ""
    yield f"  {rank}. Turn {blunder.turn}: {name} lost {blunder.loss:.3f}{roll}"
    if isinstance(game.roll, Run):
        yield f"     {run_text(game.roll)}"
    yield f"     position {game.seen_by(blunder.seat)}"
    for title, (action, wins) in zip(("played", "better"), _choices(blunder), strict=True):
        yield f"     {title:8} {action} (wins {wins:.1%})"
    if isinstance(mistake := blunder.mistake, CubeMistake) and (cube := mistake.advice.figures):
        yield (
            f"     no double {cube.no_double:+z.3f}, double and take {cube.take:+z.3f},"
            f" double and pass {cube.drop:+z.3f}"
        )
    if reason := _reason(blunder):
        yield f"     {reason}"
    yield f"     id       {review.situation(game).position_id}"


def _players(names: Sequence[str], reviews: Sequence[Review]) -> list[dict[str, object]]:
    players: list[dict[str, object]] = []
    for seat, name in zip(Seat, names, strict=True):
        rate, decisions, luck = overall(review.players[seat] for review in reviews)
        tallies = _tallies(reviews, seat)
        players.append(
            {
                "name": name,
                "error_rate": round(rate, 2),
                "decisions": decisions,
                "luck": None if luck is None else round(luck, 3),
                "pr": _pr(tallies.both),
                "level": tallies.both.level or None,
                "checkers": _tally_fields(tallies.checkers),
                "cube": _tally_fields(tallies.cube),
            }
        )
    return players


def _tally_fields(tally: Tally) -> dict[str, object]:
    return {**tally._asdict(), "lost": round(tally.lost, 4), "pr": _pr(tally)}


def _pr(tally: Tally) -> float | None:
    return None if tally.pr is None else round(tally.pr, 2)


def _blunder_fields(review: Review, blunder: Blunder) -> dict[str, object]:
    game = blunder.game
    played, better = ({"action": a, "wins": round(wins, 4)} for a, wins in _choices(blunder))
    return {
        "player": blunder.seat + 1,
        "turn": blunder.turn,
        "position": str(game.seen_by(blunder.seat)),
        "id": review.situation(game).position_id,
        "dice": str(game.roll) if game.roll else None,
        "loss": round(blunder.loss, 4),
        "played": played,
        "better": better,
        "figures": _figures(blunder.mistake),
        "reason": _reason(blunder),
    }


def _figures(mistake: Mistake | CubeMistake) -> dict[str, object]:
    if isinstance(mistake, Mistake):
        plays = mistake._asdict().items()
        return {name: advice.figures._asdict() for name, advice in plays}
    cube = mistake.advice.figures
    assert cube, "only what the first release stored has none"
    equities = {"no_double": cube.no_double, "take": cube.take, "pass": cube.drop}
    rounded = {name: round(equity, 4) for name, equity in equities.items()}
    return {**rounded, "chances": cube.chances, "depth": cube.depth}


def _choices(blunder: Blunder) -> list[tuple[str, float]]:
    """Return what was played and what was better, each with the chance of winning."""
    mistake = blunder.mistake
    if isinstance(mistake, Mistake):
        return [(Notation().write(advice.steps), advice.wins) for advice in mistake]
    advice = mistake.advice
    return [(CUBE_CHOICES[action], advice.wins) for action in (mistake.played, advice.best)]


def _reason(blunder: Blunder) -> str | None:
    if not isinstance(blunder.mistake, Mistake):
        return blunder.mistake.advice.reason
    reason = blunder.mistake.better.reason
    return reason_text(reason, Notation()) if reason else None
