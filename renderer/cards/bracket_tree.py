"""Arrange the ties of a knock-out as a tree whose lines never cross."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from renderer.events import Tie


class Node(NamedTuple):
    tie: Tie
    column: int
    row: float  # from 0, and between two rows when it joins them
    feeders: tuple["Node", ...]  # the ties that its players came from, the upper first


class Tree(NamedTuple):
    nodes: list[Node]
    rows: int


def arrange(rounds: Sequence[Sequence[Tie]]) -> Tree:
    """Place each tie beside those that led to it, working back from the latest round.

    Every branch has rows to itself, which is why no lines cross. A tie that led nowhere, because
    nobody won it or its winner withdrew, starts a branch of its own below the others.
    """
    unplaced = [list(ties) for ties in rounds]
    nodes: list[Node] = []
    rows = 0

    def place(tie: Tie, column: int) -> Node:
        nonlocal rows
        unplaced[column].remove(tie)
        feeders = tuple(
            place(earlier, column - 1)
            for player in tie.players
            for earlier in (list(unplaced[column - 1]) if column else ())
            if any(other.number == player.number for other in earlier.players)
        )
        row = fmean(feeder.row for feeder in feeders) if feeders else rows
        rows += not feeders
        nodes.append(Node(tie, column, row, feeders))
        return nodes[-1]

    for column in reversed(range(len(rounds))):
        while unplaced[column]:
            place(unplaced[column][0], column)
    return Tree(nodes, rows)
