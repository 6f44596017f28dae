"""The size of a game's animation and the processor time to make it, in every theme.

The games are the bot's own. The marathon is several of them end to end, as one animation.
"""

import sys
import time
from dataclasses import replace
from random import Random
from statistics import fmean

from benchmarks.games import SECONDS
from benchmarks.report import report
from bot.chat.intents import Person
from bot.engine.levels import Level
from bot.engine.player import decide
from bot.engine.situation import Situation
from bot.features.history.animation import scenes
from bot.features.history.replay import Moment, moments
from bot.rooms.terms import Terms
from bot.tables import dealer
from bot.tables.table import Player, Table
from core import Rules, Seat, Variant
from renderer import Look
from renderer.animation import gif

GAMES = 3
MARATHON = 600
MOST_MEGABYTES = 3
MOST_SECONDS = 5


def played(variant: Variant, seed: int) -> Table:
    people = [Person("a", "Ann"), Person("b", "Bob")]
    table = Table.new("", Terms(Rules.preset(variant)), list(map(Player, people)), 0)
    table, noise = dealer.begin(replace(table, seed=f"{seed:032x}"), ""), Random(seed)
    while table.is_live:
        situation, seat = Situation.of(table.match), table.game.actor
        table = dealer.act(table, decide(situation, seat, True, Level.CASUAL, SECONDS, noise))
    return table


def measure(title: str, games: list[tuple[Table, list[Moment]]]) -> bool:
    sizes, times = [], []
    for look in Look:
        for table, game in games:
            began = time.process_time()
            sizes.append(len(gif(scenes(table, game, Seat.WHITE, look))) / 1e6)
            times.append(time.process_time() - began)
    steps = sorted(len(game) for _, game in games)
    return report(
        f"{title}, {'/'.join(map(str, steps))} steps, {len(Look)} themes:"
        f" mean {fmean(sizes):.2f} MB and {fmean(times):.2f} s,"
        f" worst {max(sizes):.2f} MB and {max(times):.2f} s",
        f"under {MOST_MEGABYTES} MB and {MOST_SECONDS} s",
        max(sizes) < MOST_MEGABYTES and max(times) < MOST_SECONDS,
    )


def main() -> bool:
    met = True
    for variant in Variant:
        tables = [played(variant, seed) for seed in range(GAMES)]
        games = [(table, moments(table, 1)) for table in tables]
        met &= measure(f"{variant} games", games)
        turns = [moment for _, game in games for moment in game[1:-1]]
        table, game = games[0]
        marathon = [*(turns * MARATHON)[: MARATHON - 1], game[-1]]
        met &= measure(f"{variant} marathon", [(table, marathon)])
    return met


if __name__ == "__main__":
    sys.exit(not main())
