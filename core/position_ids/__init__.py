"""Read and write the ids of positions: XGIDs, GNU Backgammon's ids, and our own text."""

from core.position_ids.gnu import write_gnu_id
from core.position_ids.reader import holds_position, read_position
from core.position_ids.snapshot import Snapshot
from core.position_ids.stakes import likelier_game
from core.position_ids.text import write_text
from core.position_ids.xgid import fits_but_for_the_game, fits_xgid, write_xgid

__all__ = [
    "Snapshot",
    "fits_but_for_the_game",
    "fits_xgid",
    "holds_position",
    "likelier_game",
    "read_position",
    "write_gnu_id",
    "write_text",
    "write_xgid",
]
