"""Checks the wheel away from the checkout: `python -m scripts.wheel`.

It is installed alone in a new environment, which borrows the locked requirements from this one.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.wheel import WheelBuilder

from renderer.parts import SPRITES
from scripts.visitor import Visitor

ROOT = Path(__file__).parent.parent
_PACKAGES = ("bot", "core", "renderer")
_TURNS = 3
_STATIC = {"/static": "bot/adapters/page/static", "/touch": "bot/adapters/touch/static"}
_MADE_ON_REQUEST = (
    "/",
    "/static/inter.ttf",
    "/static/setup.js",
    "/touch/setup.js",
    *(f"/touch/art/walnut/{name}.webp" for name in SPRITES),
)
_JPEG = b"\xff\xd8"


def main() -> None:
    with TemporaryDirectory(prefix="nardy-") as name:
        folder = Path(name)
        library = _install(folder)
        if missing := [file for file in _sources() if not (library / file).exists()]:
            sys.exit(f"The wheel lacks {', '.join(map(str, missing))}")
        with _running(folder) as url:
            asyncio.run(_fetch_files(url))
            asyncio.run(_play(url, "en", "short", letters="[a-z]"))
            asyncio.run(_play(url, "ru", "long", letters="[а-я]"))
            # A game goes on without its net, so it is the doctor that makes each net play.
            if _nardy(folder, "doctor").wait():
                sys.exit("The doctor has found a failure")
    print("The wheel serves every file, every net moves, and it plays in English and in Russian.")


def _install(folder: Path) -> Path:
    """Returns the new environment's site-packages."""
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    venv.create(folder, symlinks=True)
    python = folder / "bin" / "python"
    install: list[str | Path] = [sys.executable, "-m", "pip", "--python", python, "install"]
    if shutil.which("uv"):
        install = ["uv", "pip", "install", "--python", python]
    subprocess.run([*install, "--quiet", "--no-deps", "--no-index", wheel], check=True)
    library = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    # Python reads no .pth file in a folder that is added by one, so the editable install is unseen.
    (library / "requirements.pth").write_text(sysconfig.get_path("purelib"))
    return library


def _sources() -> Iterator[Path]:
    for package in _PACKAGES:
        for file in (ROOT / package).rglob("[!.]*"):
            if file.is_file() and file.suffix != ".pyc":
                yield file.relative_to(ROOT)


def _nardy(folder: Path, command: str, output: int | None = None) -> subprocess.Popen[str]:
    """With none of the host's own settings, and so no token."""
    environment = {
        # `make` may have put Redis beside this Python.
        "PATH": os.pathsep.join([os.environ["PATH"], sysconfig.get_path("scripts")]),
        "NARDY_DATA_DIR": str(folder / "data"),
        "NARDY_PORT": "0",
        "NARDY_MONITOR": "off",
    }
    nardy = folder / "bin" / "nardy"
    return subprocess.Popen([nardy, command], cwd=folder, env=environment, stdout=output, text=True)


@contextmanager
def _running(folder: Path) -> Iterator[str]:
    with _nardy(folder, "run", subprocess.PIPE) as bot:
        try:
            address = bot.stdout and re.search(r"http://\S+", bot.stdout.readline())
            if not address:
                sys.exit("The bot did not start")
            yield address[0]
        finally:
            bot.terminate()
            bot.wait()


async def _fetch_files(url: str) -> None:
    """Ask for every file that a browser may load, for the page and for the touch board."""
    async with Visitor.at(url) as visitor:
        for path in _MADE_ON_REQUEST:
            await visitor.get(path)
        for prefix, folder in _STATIC.items():
            for file in (ROOT / folder).glob("[!.]*"):
                is_served = file.suffix not in (".html", ".ts")
                if is_served and await visitor.get(f"{prefix}/{file.name}") != file.read_bytes():
                    sys.exit(f"{prefix}/{file.name} is not served as it is in the sources")


async def _play(url: str, language: str, game: str, letters: str) -> None:
    async with Visitor.at(url) as visitor:
        await visitor.command("settings", f"language={language}")
        for view in await visitor.play_the_bot(game, _TURNS):
            caption = "".join(text for kind, text in view["chat"]["caption"] if kind == "plain")
            if not re.search(letters, caption):
                sys.exit(f"This caption is not in {language}: {caption}")
            if not (await visitor.get(f"/games/{view['table']}/picture")).startswith(_JPEG):
                sys.exit("A board's picture is not a JPEG")


if __name__ == "__main__":
    main()
