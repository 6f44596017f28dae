"""Check that each engine gives a move, asking in a child process as the bot does."""

from bot.base.errors import REINSTALL, Finding
from bot.engine import judge, net, sage
from bot.engine.engines import OwnEngine
from bot.engine.process import EngineProcess
from bot.engine.serving import EngineFault
from bot.engine.situation import Situation
from core import SHORT, NardyError, Roll, Rules, Seat
from core.actions import Move
from core.game import Game
from core.games import GAME_SPECS

_ROLL = Roll.parse("3-1")
_TRIALS = (
    *((f"Our net for {GAME_SPECS[game].name}", Rules.preset(game), False) for game in net.GAMES),
    ("bgsage", SHORT, True),
)
_WITHOUT_SAGE = (
    "None is needed: our own net plays backgammon instead, more weakly. For bgsage, install Nardy"
    " again on macOS, or on Linux with glibc and an x86-64 processor that has AVX2."
)


async def checkup() -> list[Finding]:
    process = EngineProcess(niceness=0, timeout=25)
    try:
        return [await _trial(process, *trial) for trial in _TRIALS]
    finally:
        await process.close()


async def _trial(process: EngineProcess, name: str, rules: Rules, by_sage: bool) -> Finding:
    try:
        move = await process.run(_opening_move, rules, by_sage)
    except (EngineFault, NardyError) as fault:
        text = f"{name} gives no move ({str(fault).strip().splitlines()[-1]})."
        if by_sage:
            return Finding("warning", "Engines", text, _WITHOUT_SAGE)
        return Finding("failure", "Engines", text, REINSTALL)
    return Finding("ok", "Engines", f"{name} opens {_ROLL} with {move}.")


def _opening_move(rules: Rules, by_sage: bool) -> str:
    """Ask one engine directly, since `player.decide` would hide a broken one behind the next.

    It looks one roll ahead, so that the game's pruning net is used too.
    """
    engine = sage.Sage(sage.Nets(), rules) if by_sage else OwnEngine(rules)
    game = Game.start(rules, Seat.WHITE).apply(_ROLL)
    play = judge.plays(Situation(game), depth=1, engine=engine)[0].play
    game.apply(Move.of(play))
    return " ".join(f"{step.start}/{step.end}" for step in play.steps)
