"""Define Hypergammon: backgammon with three checkers a side."""

from dataclasses import replace

from core.games import short

SPEC = replace(
    short.SPEC,
    name="Hypergammon",
    aliases=("hypergammon",),
    setups={"standard": "24:1,23:1,22:1/24:1,23:1,22:1"},
    checkers=3,
    file_names={"standard": "HyperGammon (3)"},
)
