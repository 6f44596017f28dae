"""Write what several commands say of a position, as plain text."""

from collections.abc import Sequence

from bot.chat.text import Bold
from bot.engine.advice import CUBE_CHOICES, on_answering, on_doubling
from bot.engine.judge import CubeEquities
from bot.ui.position_notes import assumptions, run_line
from core import Game, Run


def print_premises(game: Game) -> None:
    """Say how a position was understood, and which steps of a run the answer is about."""
    premises = assumptions(game)
    if isinstance(game.roll, Run):
        premises.append(f"{run_text(game.roll)}. The plays are of the {game.roll.high}s.")
    if premises:
        print(*premises, sep="\n", end="\n\n")


def run_text(run: Run) -> str:
    """Say what is left of a run, and whose it is, in plain text."""
    return "".join(span.text if isinstance(span, Bold) else str(span) for span in run_line(run))


def cube_verdict(game: Game, cube: CubeEquities) -> str:
    """Name the best answer to a double, after the best choice of a player who may still double."""
    answer = CUBE_CHOICES[on_answering(cube).best]
    if game.doubled:
        return answer
    advice = on_doubling(cube)
    return f"{'too good to double' if advice.too_good else CUBE_CHOICES[advice.best]}, {answer}"


def print_table(rows: Sequence[Sequence[str]]) -> None:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for title, *cells in rows:
        print("  ".join(["  ", title.ljust(first), *map(str.rjust, cells, widths)]).rstrip())
