"""Define a study: the reviews of a match's games, and which page of them its message shows."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bot.base.time import DAY
from bot.chat.intents import Person
from bot.delivery.posted import POSTED
from bot.engine.review import Blunder, Review
from bot.features.review import scoresheet
from bot.rooms.rooms import ROOM
from bot.rooms.terms import Terms
from bot.store.job_queue import JobKind
from bot.store.records import Kind
from bot.store.transaction import Transaction
from bot.tables.storage import PAINT
from bot.tables.table import Placement, Player, Table
from core import Seat

KEPT_FOR = 7 * DAY
REVIEW = JobKind("review")


class Finding(NamedTuple):
    """This is a mistake, with the game in which it was made."""

    game: int
    blunder: Blunder


@dataclass(frozen=True, slots=True)
class Study:
    id: str
    view: Placement
    asked: float
    table: str = ""
    """This is empty for a file, which is kept among the uploads."""
    players: tuple[Player, ...] = ()
    """Like `terms` and `games`, these are known once the match has been read."""
    terms: Terms = field(default_factory=Terms)
    games: int = 0
    game: int = 0
    """This game is shown, counted from 0, unless the `whole` match is."""
    whole: bool = False
    page: int = 0
    """Page 0 is the summary, and each of the `findings` follows."""
    seat: Seat | None = None
    """Only this player's mistakes are paged."""
    as_played: bool = False
    """The picture has the play that was made, rather than the better one."""
    figures: bool = False
    """A mistake's page has the figures, rather than the reason."""
    reviews: dict[int, Review] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    """These say what was passed over in a file."""
    percent: int = 0
    problem: str = ""
    owner: str = ""
    """This is whoever asked last. The job and the message count against that person's limits."""
    withheld: tuple[str, ...] = ()
    """These are the `rated_positions` of that person. A game with one of them is not reviewed."""

    @property
    def refused(self) -> bool:
        """Say whether its match could not be used at all."""
        return bool(self.problem) and not self.players

    @property
    def unreviewed(self) -> list[int]:
        """List the games that are still to be reviewed. An unread match has one at least."""
        return [game for game in range(max(self.games, 1)) if game not in self.reviews]

    @property
    def shown(self) -> dict[int, Review]:
        """Return the reviews that the message sums up, or none until all of them are made."""
        games = range(self.games) if self.whole else [self.game]
        if any(game not in self.reviews for game in games):
            return {}
        return {game: self.reviews[game] for game in games}

    @property
    def findings(self) -> list[Finding]:
        """List the mistakes that the message pages, the costliest first."""
        found = (
            Finding(game, blunder)
            for game, review in self.shown.items()
            for blunder in review.blunders
            if self.seat in (None, blunder.seat)
        )
        return sorted(found, key=lambda finding: -finding.blunder.loss)


def _with_room_for_figures(data: dict[str, Any]) -> dict[str, Any]:
    """Lengthen the tuples of a study's reviews by the fields that version 1 lacked."""
    for review in data.get("reviews", {}).values():
        for blunder in review[2]:
            for part in blunder[4]:
                if isinstance(part, list):  # a play's advice or the cube's, and not a cube action
                    part.append(None)
            blunder.append([])
        review += [None, None, []]
    return data


STUDY = Kind("study", Study, upgrades=[_with_room_for_figures])


def save(tx: Transaction, study: Study) -> None:
    tx.put(STUDY, study.id, study, KEPT_FOR)
    if study.players or study.problem:
        tx.schedule(PAINT.of(study.id))
    if study.unreviewed and not study.problem:
        tx.schedule(REVIEW.of(study.id))


def drop(tx: Transaction, study: Study) -> None:
    """Drop a private study. Its message holds the chat's id, which on Telegram is the person's."""
    tx.drop(STUDY, study.id)
    tx.drop(POSTED, study.id)
    scoresheet.drop(tx, study.id, study.reviews)


async def forget_player(tx: Transaction, table: Table, person: Person) -> None:
    """Take a forgotten player's name out of a table's studies, and drop their private ones."""
    for study_id in table.studies.values():
        if not (study := await tx.get(STUDY, study_id)):
            continue
        room = await tx.get(ROOM, study.view.room)
        if room and room.owner == person.id:
            drop(tx, study)
        else:
            players = study.players and table.players
            tx.put(STUDY, study.id, replace(study, players=players), KEPT_FOR)
