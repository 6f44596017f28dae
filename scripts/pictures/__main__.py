"""Draws docs/pictures: `make pictures`."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from renderer import Scene, draw
from scripts.pictures import chat, evening, games, phones, tournament
from scripts.pictures.lessons import lessons, results

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
_GAP = 10


def save(name: str, scenes: Sequence[Scene], size: int = 520, columns: int = 1) -> None:
    scenes = [
        scene if any(scene.names) else replace(scene, names=("White", "Black"), home="Home")
        for scene in scenes
    ]
    boards = [draw(scene).resize((size, size)) for scene in scenes]
    pitch = size + _GAP
    width, height = columns * pitch - _GAP, len(boards) // columns * pitch - _GAP
    # Cropping past the edge makes a larger picture, black where there was nothing.
    sheet = boards[0].crop((0, 0, width, height))
    for index, picture in enumerate(boards):
        row, column = divmod(index, columns)
        sheet.paste(picture, (column * pitch, row * pitch))
    sheet.save(FOLDER / f"{name}.jpg", quality=80, optimize=True)


def main() -> None:
    for name, scene in lessons():
        save(name, [scene])
    save("results", list(results()), size=340, columns=2)
    save("themes", games.themes(), size=460, columns=2)
    (FOLDER / "game.gif").write_bytes(games.animation())
    screens = asyncio.run(evening.screens())
    (FOLDER / "screens.jpg").write_bytes(asyncio.run(chat.photograph(screens)))
    screens = asyncio.run(tournament.screens())
    (FOLDER / "tournament.jpg").write_bytes(asyncio.run(chat.photograph(screens)))
    for name, photograph in (
        ("touch", phones.themes()),
        ("boards", phones.both_boards("Ann", "en")),
        ("boards.ru", phones.both_boards("Вера", "ru")),
    ):
        asyncio.run(photograph).save(FOLDER / f"{name}.jpg", quality=85, optimize=True)


if __name__ == "__main__":
    main()
