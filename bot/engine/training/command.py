"""Run the trainer's command. This loads without the `train` extra, so that help always works."""

import argparse
from pathlib import Path

from core.games import GAME_SPECS, Variant

# The default games and layers. With hits our net only stands in for bgsage, so it is smaller.
_WITH_HITS, _WITHOUT_HITS = (110_000, [128, 32]), (340_000, [384, 128, 64])
_SAVE_EVERY = 5_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=Variant, choices=list(Variant), help="the game to learn")
    parser.add_argument(
        "folder", type=Path, help="for the weights, curve and checkpoint; a run there is resumed"
    )
    parser.add_argument("--games", type=_positive, help="the length of the whole run")
    parser.add_argument("--hidden", type=_positive, nargs="+", help="the units in each layer")
    start = "the weights of a net to go on from, which is widened to --hidden"
    parser.add_argument("--start", type=Path, metavar="FILE", help=start)
    parser.add_argument("--seed", type=_positive, default=1)


def train(arguments: argparse.Namespace) -> None:
    try:
        from bot.engine.training.run import ROUND, TrainingRun
    except ModuleNotFoundError as error:
        raise SystemExit(
            f"training needs {error.name}: in a clone, pip install '.[train]'"
        ) from None
    from tqdm import tqdm

    from bot.engine.features import BASIC_INPUTS, INPUTS, RUN_INPUTS
    from bot.engine.net import load_layers

    game, folder = arguments.game, arguments.folder
    spec = GAME_SPECS[game]
    games, hidden = _WITH_HITS if spec.hits else _WITHOUT_HITS
    inputs = BASIC_INPUTS if spec.hits else RUN_INPUTS if spec.runs else INPUTS
    sizes = [inputs, *(arguments.hidden or hidden)]
    total = arguments.games or games
    checkpoint, curve = folder / f"{game}-checkpoint.npz", folder / f"{game}-curve.csv"
    try:
        start = load_layers(arguments.start) if arguments.start else None
        run = TrainingRun(game, sizes, arguments.seed, start)
        folder.mkdir(parents=True, exist_ok=True)
        if checkpoint.exists():
            run.resume(checkpoint)
        else:
            curve.write_text("games,inconsistency\n")
    except (OSError, ValueError) as error:
        raise SystemExit(f"cannot train in {folder}: {error}") from None
    with tqdm(total=total, initial=run.games, unit="game", mininterval=1, smoothing=0.02) as bar:
        while run.games < total:
            run.advance(total)
            bar.update(ROUND)
            if run.games % _SAVE_EVERY == 0 or run.games >= total:
                inconsistency = f"{run.inconsistency():.4f}"
                run.save(checkpoint, folder / f"{game}.npz", folder / f"{game}-pruning.npz")
                with curve.open("a") as file:
                    file.write(f"{run.games},{inconsistency}\n")
                bar.set_postfix(inconsistency=inconsistency)


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
