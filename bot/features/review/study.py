"""A study: the reviews of a match's games, and which page of them its message shows."""

from dataclasses import dataclass, field

from bot.base.time import DAY
from bot.engine.review import Review
from bot.rooms.terms import Terms
from bot.store.records import Kind
from bot.store.transaction import Transaction
from bot.tables.jobs import Job
from bot.tables.table import Placement, Player, Viewer

KEPT_FOR = 7 * DAY


@dataclass(frozen=True, slots=True)
class Study:
    id: str
    view: Placement
    asked: float
    table: str = ""
    """Empty for a file, which lies in `UPLOAD` under the study's id."""
    players: tuple[Player, ...] = ()
    """White and Black. Like `terms` and `games`, known once the match has been read."""
    terms: Terms = field(default_factory=Terms)
    games: int = 0
    game: int = 0
    """The one shown, from 0. Each is reviewed when it is first shown."""
    page: int = 0
    """The chart, then each of the costliest decisions."""
    as_played: bool = False
    """The picture has the play that was made, rather than the better one."""
    reviews: dict[int, Review] = field(default_factory=dict)
    percent: int = 0
    problem: str = ""

    @property
    def placements(self) -> dict[Viewer, Placement]:
        return {None: self.view}


STUDY = Kind("study", Study)
UPLOAD = Kind("upload", str)
"""A file's bytes, as base64."""


def save(tx: Transaction, study: Study) -> None:
    tx.put(STUDY, study.id, study, KEPT_FOR)
    if study.players or study.problem:
        tx.schedule(Job.PAINT.of(study.id))
    if study.game not in study.reviews and not study.problem:
        tx.schedule(Job.REVIEW.of(study.id))
