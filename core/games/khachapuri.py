"""Define Khachapuri: a short race on long nardy's board, with most checkers already home."""

from dataclasses import replace

from core.games import blocking

SPEC = replace(
    blocking.SPEC,
    name="Khachapuri",
    aliases=("hachapuri",),
    setups={"standard": "24:4,6:11/24:4,6:11"},
    file_names={"standard": "Khachapuri"},
)
