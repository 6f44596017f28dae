"""A puzzle that needs no search, whose length would depend on the day."""

from bot.engine.process import EngineProcess
from bot.engine.puzzles import Puzzle, PuzzlePlay
from bot.engine.reasons import Idea, Reason
from core import LONG, Position, Roll, Step

BLOCKS = Reason(Idea.BLOCK_HEAD, (9,), (3,))
KNOWN = Puzzle(
    LONG,
    Position.parse("24:12,20:2,14:1/24:12,22:1,20:1,11:1"),
    Roll(5, 4),
    (
        PuzzlePlay((Step(20, 16), Step(14, 9)), 0.27, Reason(Idea.HEAD)),
        PuzzlePlay((Step(24, 20), Step(14, 9)), 0.0, BLOCKS),
        PuzzlePlay((Step(24, 19), Step(20, 16)), 0.09, BLOCKS),
    ),
)


def skip_the_search(monkeypatch):
    """The seeds that the engine was given. It finds `KNOWN` at once."""
    seeds = []

    async def run(self, work, rules, seed):
        seeds.append(seed)
        return KNOWN

    monkeypatch.setattr(EngineProcess, "run", run)
    return seeds
