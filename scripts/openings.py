"""Roll out the first two turns of long nardy, and rewrite the tables of docs/openings.md.

Run it as `python -m scripts.openings`. It needs the train extra.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from bot.engine.evaluator import ODDS, RESULTS, pack
from bot.engine.rollout import Mean, Rollout, Trials
from bot.engine.search import points_payoff
from bot.engine.situation import Situation
from bot.engine.training.fast import compiled_replies
from core import LONG, Game, Play, Position, Roll, Seat
from core.dice import ROLLS
from core.notation import Notation
from core.position import CHECKERS, HEAD

PAGE = Path(__file__).resolve().parents[1] / "docs" / "openings.md"
RULES = LONG.with_options({"scoring": "tournament"})
GAMES, TURNS = 144, 12
RIVALS, MARGIN = 3, 0.04  # the plays that are rolled out, by their equities one roll ahead
SURE = 2  # standard errors
STARTS = range(21, 12, -1)  # where a first roll that is no double leaves its checker
USUAL_REPLY = 17

_REPLIES = compiled_replies(RULES)
_PLAIN = sorted((roll for roll in ROLLS if not roll.is_double), key=lambda roll: roll.dice)
_DOUBLES = sorted((roll for roll in ROLLS if roll.is_double), key=lambda roll: roll.dice)


class Verdict(NamedTuple):
    """This holds the best play of a roll, and how it compares with the next best."""

    best: Play
    trials: Trials | None
    second: Play | None
    lead: Mean | None  # None where the second play was too far behind to roll out

    @property
    def is_close(self) -> bool:
        return self.lead is not None and self.lead.value < SURE * self.lead.error


def after_one_turn(mine: int, theirs: int) -> Position:
    return Position.parse(f"{HEAD}:{CHECKERS - 1},{mine}:1/{HEAD}:{CHECKERS - 1},{theirs}:1")


@cache
def equities(position: Position, roll: Roll) -> dict[Play, float]:
    """Return each play's equity one roll ahead, the best first."""
    plays, payoff = RULES.plays(position, roll), points_payoff(RULES)
    _, chances = _REPLIES(pack([play.position.swapped() for play in plays]), payoff, 0)
    found = (-(chances @ payoff).reshape(len(plays), -1) @ ODDS).tolist()
    return dict(sorted(zip(plays, found, strict=True), key=lambda entry: -entry[1]))


def roll_out(position: Position, roll: Roll, even_alone: bool = False) -> Verdict:
    rated = equities(position, roll)
    rivals = [play for play in rated if max(rated.values()) - rated[play] < MARGIN][:RIVALS]
    if len(rivals) == 1 and not even_alone:
        return Verdict(rivals[0], None, None, None)
    situation = Situation(Game(RULES, position, Seat.WHITE, roll=roll))
    rollout = Rollout(situation, _REPLIES, GAMES, turns=TURNS)
    trials = {play: rollout.after_play(play.position) for play in rivals}
    best, *others = sorted(rivals, key=lambda play: -trials[play].equities.mean())
    if not others:
        return Verdict(best, trials[best], None, None)
    lead = Mean.of(trials[best].equities - trials[others[0]].equities)
    return Verdict(best, trials[best], others[0], lead)


def first_turn(verdicts: dict[Roll, Verdict]) -> str:
    rolls: dict[Position, list[Roll]] = {}
    for roll, verdict in verdicts.items():
        rolls.setdefault(verdict.best.position, []).append(roll)
    rows = []
    for same in rolls.values():
        verdict = verdicts[same[0]]
        assert verdict.trials
        equity = Mean.of(verdict.trials.equities)
        wins = verdict.trials.chances[:, : RESULTS // 2].sum(axis=1).mean()
        cells = [", ".join(map(str, same)), _plays(verdict), f"{wins:.1%}"]
        rows.append((equity.value, [*cells, f"{equity.value:+z.3f} ± {equity.error:.3f}"]))
    return _table(["Roll", "Play", "Wins", "Equity"], [row for _, row in sorted(rows)[::-1]])


def second_turn(verdicts: dict[tuple[int, Roll], Verdict]) -> str:
    tables = []
    for starts in (STARTS[first : first + 3] for first in range(0, len(STARTS), 3)):
        titles = [
            f"On {start} (after {', '.join(str(r) for r in _PLAIN if sum(r.dice) == HEAD - start)})"
            for start in starts
        ]
        rows = [
            [str(roll), *(_cell(verdicts[start, roll], start, roll) for start in starts)]
            for roll in _PLAIN + _DOUBLES
        ]
        tables.append(_table(["Roll", *titles], rows))
    return "\n\n".join(tables)


def habits(verdicts: dict[tuple[int, Roll], Verdict]) -> str:
    """Tabulate what simple ways to play the second turn lose, over every reply without a double."""
    ways: dict[str, Callable[[int, Roll], Sequence[int]]] = {
        "Follow the tables": lambda start, roll: _outside(verdicts[start, roll].best),
        "Larger die from the head, smaller with the first checker": (
            lambda start, roll: [HEAD - roll.high, start - roll.low]
        ),
        "Smaller die from the head, larger with the first checker": _usual,
        "Both dice with a new checker": lambda start, roll: [HEAD - sum(roll.dice), start],
        "Both dice with the first checker": lambda start, roll: [start - sum(roll.dice)],
    }
    rows, starts = [], [HEAD - sum(roll.dice) for roll in _PLAIN]
    for name, way in ways.items():
        losses = []
        for start, reply, roll in ((s, t, r) for s in starts for t in starts for r in _PLAIN):
            rated = equities(after_one_turn(start, reply), roll)
            wanted = sorted(way(start, roll))
            losses += [max(rated.values()) - rated[p] for p in rated if _outside(p) == wanted]
        rows.append([name, f"{np.mean(np.equal(losses, 0)):.0%}", f"{fmean(losses):.3f}"])
    return _table(["On your second turn", "Is best", "Loses on average"], rows)


def precision(verdicts: dict[tuple[int, Roll], Verdict]) -> str:
    leads = [verdict.lead for verdict in verdicts.values() if verdict.lead]
    error = float(np.median([lead.error for lead in leads]))
    close = sum(verdict.is_close for verdict in verdicts.values())
    return (
        f"Where the best plays were close, the bot played out {GAMES} games for each, {TURNS} turns"
        f" deep. That was needed for {len(leads)} of the {len(verdicts)} second turns. The typical"
        f" error in comparing two plays is {error:.3f}. In {close} cases they were too close to"
        " tell apart, and both are given."
    )


def _usual(start: int, roll: Roll) -> list[int]:
    return sorted([HEAD - roll.low, start - roll.high])


def _cell(verdict: Verdict, start: int, roll: Roll) -> str:
    """Write the best play, in bold where the usual way to play the roll is clearly not it."""
    good = [verdict.best, verdict.second] if verdict.is_close else [verdict.best]
    usual = roll.is_double or any(play and _outside(play) == _usual(start, roll) for play in good)
    return _plays(verdict) if usual else f"**{_plays(verdict)}**"


def _outside(play: Play) -> list[int]:
    """Return the point of each checker that has left the head, the lowest first."""
    return [point for point in range(HEAD) for _ in range(play.position.mine[point])]


def _plays(verdict: Verdict) -> str:
    plays = [verdict.best, verdict.second] if verdict.is_close else [verdict.best]
    return " *or* ".join(Notation().write(play.steps) for play in plays if play)


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(row)} |" for row in [titles, *rows])
    return "\n".join([head, "|---" * len(titles) + "|", *body])


def main() -> None:
    first = {roll: roll_out(RULES.start, roll, even_alone=True) for roll in tqdm(_PLAIN + _DOUBLES)}
    second = {
        (start, roll): roll_out(after_one_turn(start, USUAL_REPLY), roll)
        for start, roll in tqdm([(start, roll) for start in STARTS for roll in ROLLS])
    }
    blocks = {
        "first turn": first_turn(first),
        "second turn": second_turn(second),
        "habits": habits(second),
        "precision": precision(second),
    }
    marked = re.compile(r"(<!-- begin (.+?) -->).*?(<!-- end -->)", re.DOTALL)
    text = marked.sub(lambda m: f"{m[1]}\n\n{blocks[m[2]]}\n\n{m[3]}", PAGE.read_text("utf-8"))
    PAGE.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
