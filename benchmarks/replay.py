"""How fast `nardy replay` checks games, and whether its time is linear in the input."""

import json
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from benchmarks.report import report
from core import LONG, SHORT, Rules
from core.mat import LARGEST_FILE, BadMatchFile, read_match
from tests.core.mat.matches import export, random_match

LEAST_GAMES_A_SECOND = 50
MOST_GROWTH = 1.5
"""Of the time for each byte, from an eighth of the largest file to all of it."""
GAMES = 200


def games_a_second(rules: Rules, folder: Path) -> tuple[float, float]:
    """By the CPU time of the whole command, its start included. Also the turns in a game."""
    texts = [export(rules, 1, random_match(rules, 1, seed, resigns=0)) for seed in range(GAMES)]
    paths = [folder / f"{number}.mat" for number in range(GAMES)]
    for path, text in zip(paths, texts, strict=True):
        path.write_bytes(text.encode())
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output = subprocess.check_output([sys.executable, "-m", "bot", "replay", "--json", *paths])
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    games = sum(len(json.loads(line)["games"]) for line in output.splitlines())
    return games / seconds, len(re.findall(r" [1-6]{2}:", "".join(texts))) / games


def session(size: int) -> str:
    """A money session that repeats one whole game."""
    rows = export(SHORT, 1, random_match(SHORT, 1, seed=1, resigns=0)).rpartition("Bob : 0\n")[2]
    [game] = read_match(f"1 point match\nGame 1\nAnn : 0  Bob : 0\n{rows}".encode()).games
    games = (
        "Game {}\nAnn : {}  Bob : {}\n".format(n + 1, *(n * points for points in game.score_after))
        for n in range(size // (len(rows) + 40))
    )
    return "0 point match\n" + "".join(top + rows.replace(" and the match", "") for top in games)


def repeated(start: str, piece: str) -> Callable[[int], str]:
    return lambda size: start + piece * ((size - len(start)) // len(piece))


_GAME = "1 point match\nGame 1\nAnn : 0  Bob : 0\n"
SHAPES = {
    "a money session": session,
    "one line of spaces and digits": repeated("", " 1"),
    "one header of quotes": repeated('; [Site "', '" '),
    "empty rows": repeated(_GAME, "1)\n"),
    "long rows of numbers": repeated(_GAME, "1) " * 300 + "\n"),
    "game titles": repeated(_GAME, "Game 2\n"),
    "comments": repeated(_GAME, ";\r"),
}


def seconds_a_megabyte(data: bytes, legal: bool) -> float:
    """A small file is read many times, so that it is no likelier to catch a quiet moment."""
    readings = round(LARGEST_FILE / len(data))
    start = time.process_time()
    for _ in range(readings):
        with suppress(*[] if legal else [BadMatchFile]):
            read_match(data)
    return (time.process_time() - start) * 1e6 / (len(data) * readings)


def main() -> int:
    verdicts = []
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        for name, rules in {"Backgammon": SHORT, "Long nardy": LONG}.items():
            speed, turns = games_a_second(rules, Path(folder))
            figure = f"{name}, {turns:.0f} turns a game: {speed:.0f} games a second"
            met = speed >= LEAST_GAMES_A_SECOND
            verdicts.append(report(figure, f"at least {LEAST_GAMES_A_SECOND}", met))
    print("Seconds a megabyte, for 125 kB and for 1 MB:")
    for name, shape in SHAPES.items():
        files = [shape(size).encode() for size in (LARGEST_FILE // 8, LARGEST_FILE)]
        rounds = [[seconds_a_megabyte(data, shape is session) for data in files] for _ in range(3)]
        small, large = map(min, zip(*rounds, strict=True))
        figure = f"  {name:30} {small:5.2f} {large:5.2f}  ×{large / small:.2f}"
        verdicts.append(report(figure, f"at most ×{MOST_GROWTH}", large <= small * MOST_GROWTH))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
