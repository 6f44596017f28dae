"""Define the table: one stored record for a challenge and then the match that it became."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from bot.base.language import _
from bot.base.time import DAY, HOUR
from bot.chat.intents import Person, owner_of
from bot.engine.levels import Level
from bot.rooms.terms import Terms
from bot.store.records import Kind
from bot.tables.coaching import Coaching, with_room_for_figures
from bot.tables.events import Event, Played, plays_by_turn
from core import Seat
from core.game import Ending, Game, Result
from core.match import Match
from core.notation import Notation
from core.numbering import Numbering
from core.position_ids import read_position

CHALLENGE_STANDS_FOR = HOUR
INVITATION_STANDS_FOR = DAY
_PRESSES_IN_A_TURN = 8


class Stage(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    FINISHED = "finished"
    # The rest are the ways to end with no result.
    DECLINED = "declined"
    CANCELLED = "cancelled"
    EXPIRED = "expired"
    UNPLAYED = "unplayed"  # Time ran out before both players had moved.
    UNSEEN = "unseen"  # Time ran out while we could not post the board.
    ABANDONED = "abandoned"  # Nobody moved in an unrated match with no clock.


@dataclass(frozen=True, slots=True)
class Placement:
    """This says where a board is shown."""

    room: str
    thread: str = ""
    postings: int = 0
    """This rises when someone wants the board at the bottom of the chat."""

    def anew(self) -> "Placement":
        return replace(self, postings=self.postings + 1)


Viewer = Seat | None
"""This says whose own board it is. None is the board that a group shares."""


@dataclass(frozen=True, slots=True)
class Player:
    person: Person
    view: Placement | None = None
    """This says where the player's own board is shown, if they have one."""
    acted: float = 0.0
    """They last did something at this table at this time."""
    has_moved: bool = False
    """They have chosen a play. Forced plays do not count."""
    asked_to_double: bool = True
    autopilot_since: Mapping[int, int] = field(default_factory=dict)
    """The engine finishes their race in these games, counted from 1, from these turns on."""
    hinted: bool = False
    hint_on_touch: bool = False
    """They asked for their last hint on the touch board, so a group's board does not show it."""
    took_back: bool = False
    last_press: str = ""
    """This is kept to tell a double tap from a stale one."""
    rating: tuple[float, float] | None = None
    """This has their rating before and after, once a rated match is over."""
    on_touch: bool = False
    """They have the touch board in front of them, and have not used the chat's since."""
    spent: float = 0.0
    """Their finished turns have taken these seconds from the bank of a match clock."""
    guided: bool = False
    """This is their first game, and they have yet to make a play. None is made for them."""
    new_to_bearing_off: bool = False
    """They have never borne off a checker, so their first is not taken off for them."""
    unseen_result: Result | None = None
    """The last game of the match ended so, and they have made no play since."""


@dataclass(frozen=True, slots=True)
class BotSettings:
    level: Level
    coach: bool
    losses: int = 0
    """Once the match is over, the bot has beaten its opponent so many times running."""

    @property
    def is_for_beginners(self) -> bool:
        return self.level in (Level.NOVICE, Level.BEGINNER)


@dataclass(frozen=True, slots=True)
class ClubNews:
    """This is what a result between two people meant in their club."""

    wins: tuple[int, int]
    """White and Black have now beaten each other so often."""
    streak: int
    """The winner has won so many in a row."""
    lead_taken: bool = False
    """The winner has come first on the leaderboard."""
    lead_lost: bool = False
    """The loser has stopped being first on it."""


@dataclass(frozen=True, slots=True)
class Origin:
    """This says what started a match, so that its starter knows it when the table closes."""

    kind: str = "challenge"
    id: str = ""
    """This is the starter's own id for what the match belongs to, such as a tournament."""


TOURNAMENT, LOBBY = "tournament", "lobby"
"""These are the other kinds of origin."""


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    room: str
    """It counts on this group's leaderboard, or on none if this is `OUTSIDE`."""
    terms: Terms
    players: tuple[Player, ...]
    """White, who challenged, comes first. Black was named or has accepted."""
    match: Match
    created: float
    seed: str = field(repr=False)
    """The dice come from this, so it is secret until the match is over."""
    origin: Origin = field(default_factory=Origin)
    shared: Placement | None = None
    code: str = ""
    """This lets a guest in, if the table began as an invitation."""
    bot: BotSettings | None = None
    """This says how the bot plays Black, if it does."""
    stage: Stage = Stage.OPEN
    salt: str = ""
    """This goes into the dice with the seed. It is the id of the press that began the match."""
    throws: int = 0
    log: str = ""
    """This has every action so far, as `bot.tables.log` writes them."""
    games: int = 0
    turn: int = 0
    """This rises whenever older buttons stop meaning what they said, and never rewinds."""
    draft: str = ""
    """This has the steps chosen so far this turn, with a dash after each tap's."""
    presses: tuple[str, ...] = ()
    """These are digests of the ids of this turn's presses that changed the draft or the panel."""
    panel: str = ""
    """This names another keyboard that is showing: more steps, a question or a list of terms."""
    events: tuple[Event, ...] = ()
    coaching: Coaching = field(default_factory=Coaching)
    timed_out: bool = False
    ended: float = 0.0
    """A match that had begun came to its end at this time."""
    rematch: str = ""
    studies: Mapping[str, str] = field(default_factory=dict)
    """This has the id of its review in each room that has asked for one."""
    began_in_private: bool = False
    """We put this group's game on private boards, though its players did not ask for privacy."""
    club_news: ClubNews | None = None
    strangers: bool = False
    """Its players met in the lobby, so it keeps no more of them than their display names."""
    start: str = ""
    """The match starts from this position, in our own text, if not from the setup at 0–0."""

    @classmethod
    def new(cls, room: str, terms: Terms, players: Sequence[Player], now: float) -> "Table":
        return cls(
            id=secrets.token_hex(6),
            room=room,
            terms=terms,
            players=tuple(players),
            match=Match(terms.rules, terms.length),
            created=now,
            seed=secrets.token_hex(16),
        )

    def starting_from(self, start: str) -> "Table":
        """Return this new table, set to begin at a position, with that one's rules and length."""
        match = read_position(start).to_match()
        terms = replace(self.terms, rules=match.rules, length=match.length)
        return replace(self, start=start, terms=terms, match=match)

    @property
    def first_match(self) -> Match:
        """Return the match as it was before the first action of the log."""
        if self.start:
            return read_position(self.start).to_match()
        return Match(self.terms.rules, self.terms.length)

    @property
    def has_own_start(self) -> bool:
        """Say whether a player chose where the checkers start."""
        rules = self.terms.rules
        return bool(self.start) or rules.setup not in rules.setups

    @property
    def game(self) -> Game:
        assert self.match.game, "a challenge has no game"
        return self.match.game

    @property
    def is_live(self) -> bool:
        return self.stage in (Stage.OPEN, Stage.PLAYING)

    @property
    def placements(self) -> dict[Viewer, Placement]:
        own = zip(Seat, (player.view for player in self.players), strict=False)
        return {viewer: view for viewer, view in [(None, self.shared), *own] if view}

    @property
    def in_private(self) -> bool:
        """Say whether everybody plays at a board of their own, and nobody at the shared one."""
        return all(player.view or player.person.is_bot for player in self.players)

    @property
    def watched_from(self) -> str:
        """Return the group that may watch, or "" if there is none or the players have left it."""
        if self.began_in_private:
            return self.room
        return self.shared.room if self.shared and not self.in_private else ""

    @property
    def on_touch(self) -> bool:
        """Say whether play is under way on touch boards alone, so that the chat's board may lag."""
        people = (player for player in self.players if not player.person.is_bot)
        return self.stage is Stage.PLAYING and all(one.on_touch and one.has_moved for one in people)

    @property
    def awaited_at(self) -> Placement:
        """Return the placement of the chat's board at which the player on turn acts."""
        return self.placements[self.viewer(self.game.actor)]

    @property
    def owner(self) -> str:
        """Name whom its messages and its use of the engine are counted against, for fair queues.

        That is a challenge's host, or both players. A player who presses many buttons in one turn
        is counted alone, so that their opponent's other games do not wait for it.
        """
        if self.stage is Stage.PLAYING and len(self.presses) > _PRESSES_IN_A_TURN:
            return owner_of(self.person(self.game.actor))
        seated = self.players if self.log else self.players[:1]
        return owner_of(*(player.person for player in seated if not player.person.is_bot))

    @property
    def expires(self) -> float:
        """Return the time at which it is withdrawn, if nobody has accepted."""
        return self.created + (INVITATION_STANDS_FOR if self.code else CHALLENGE_STANDS_FOR)

    @property
    def rated(self) -> bool:
        return not self.allows_hints and not self.has_own_start

    @property
    def contested(self) -> bool:
        """Say whether it has a result that counts. Giving up before both have moved does not."""
        if self.stage is not Stage.FINISHED:
            return False
        result = self.game.result
        played_out = result is not None and result.ending is Ending.BORNE_OFF
        return played_out or all(player.has_moved for player in self.players)

    @property
    def allows_hints(self) -> bool:
        return self.bot is not None or self.terms.hints

    @property
    def games_finished(self) -> int:
        game = self.match.game
        return self.games - 1 if game and not game.result else self.games

    @property
    def run_so_far(self) -> Played | None:
        """Return the groups that the player on turn has played of the run that is under way."""
        lasts = (turn[-1] for turn in plays_by_turn(self.events)[-1:])
        return next((last for last in lasts if last.goes_on_in(self.game)), None)

    def person(self, seat: Seat) -> Person:
        return self.players[seat].person

    def seat_of(self, person: Person) -> Seat | None:
        seated = zip(Seat, self.players, strict=False)
        return next((seat for seat, player in seated if player.person.is_the_same(person)), None)

    def on_autopilot(self, seat: Seat) -> bool:
        return self.games in self.players[seat].autopilot_since

    def bank(self, seat: Seat) -> float:
        """Return the seconds that a seat had on the match clock when this turn began."""
        return self.terms.bank - self.players[seat].spent

    def notation(self, seat: Seat) -> Notation:
        return notation(self.terms.numbering, seat)

    def unseen_result(self, viewer: Viewer) -> Result | None:
        """Return the last game's result until all who play at this board have moved in the next."""
        here = (self.players[seat] for seat in Seat if self.viewer(seat) is viewer)
        return next(filter(None, (player.unseen_result for player in here)), None)

    def numbered_for(self, viewer: Viewer) -> Seat:
        """Return whose numbers a board has: its owner's, or on a shared one the mover's."""
        return self.game.actor if viewer is None else viewer

    def viewer(self, seat: Seat) -> Viewer:
        """Return the board at which a seat's turns are watched."""
        if self.person(seat).is_bot:
            seat = seat.other
        return seat if self.players[seat].view else None

    def with_placement(self, viewer: Viewer, view: Placement) -> "Table":
        return replace(self, shared=view) if viewer is None else self.with_player(viewer, view=view)

    def with_player(self, seat: Seat, **changes: Any) -> "Table":
        players = list(self.players)
        players[seat] = replace(players[seat], **changes)
        return replace(self, players=tuple(players))


def notation(numbering: Numbering, seat: Seat) -> Notation:
    """Return a seat's notation in the current language."""
    return Notation(numbering, seat, _("bar"), _("off"))


TABLE = Kind("table", Table, [with_room_for_figures], announced=True, cached=400)
