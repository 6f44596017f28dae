"""The first moves of Ann and Bob at any venue. A match given up before them does not count."""

import re


async def until_both_have_moved(venue):
    moved = set()
    while len(moved) < 2:
        board = await venue.board()
        mover = re.search("Ann|Bob", board.text)[0]
        await venue.tap(mover, next(label for label in board.labels if "→" in label))
        if "Back" not in (await venue.board()).labels:
            moved.add(mover)
