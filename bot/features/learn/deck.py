"""Keep a person's latest blunders as exercises, and choose which one to set next."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.base.time import DAY, MINUTE
from bot.chat.intents import Person
from bot.engine.advice import Mistake
from bot.engine.performance import BLUNDER
from bot.engine.review import Alternative, Blunder, CubeMistake, Review
from bot.engine.situation import Situation
from bot.store.records import Kind, fingerprint
from bot.store.transaction import Transaction
from bot.tables.dealer import turn_of
from core import Move, Numbering, Play, Seat
from core.position_ids import Snapshot

MOST_CARDS = 100
KEPT_FOR = 180 * DAY
_SOON = 3 * MINUTE
"""A missed card comes back after this long, or sooner if no other is left."""


@dataclass(frozen=True, slots=True)
class Card:
    """This is one blunder to solve. Whoever made it is White here."""

    id: str
    situation: Situation
    numbering: Numbering
    loss: float
    mistake: Mistake | CubeMistake
    alternatives: tuple[Alternative, ...] = ()
    tries: int = 0
    missed: bool = False
    """The last try was wrong."""
    due: float | None = 0
    """It is set again from this time on. One that is learnt has none."""

    @property
    def kind(self) -> str:
        """Return the key of the lesson on this kind of mistake, if it is of a known kind."""
        if isinstance(self.mistake, CubeMistake):
            return "taking" if self.situation.game.doubled else "doubling"
        reason = self.mistake.better.reason
        return reason.idea if reason else ""

    def loss_of(self, play: Play) -> float | None:
        """Return what a play loses, or None if it is worse than all the known alternatives."""
        assert isinstance(self.mistake, Mistake)
        turn = turn_of(self.situation.game)
        judged = [Alternative(Move.by(advice.steps), advice.loss) for advice in self.mistake]
        for move, loss in (*judged, *self.alternatives):
            if turn.follow(move.steps).position == play.position:
                return loss
        return None

    def answered(self, right: bool, now: float) -> "Card":
        """Count a try. A card that has been missed must be solved twice, a day apart."""
        due = now + _SOON if not right else now + DAY if self.missed else None
        return replace(self, tries=self.tries + 1, missed=not right, due=due)


class Weakness(NamedTuple):
    kind: str
    blunders: int
    loss: float


@dataclass(frozen=True, slots=True)
class Deck:
    cards: tuple[Card, ...] = ()
    """The newest are last."""
    asked: str = ""
    """The card with this id has been set and not answered, so a typed play is meant for it."""

    def card(self, card_id: str) -> Card | None:
        return next((card for card in self.cards if card.id == card_id), None)

    def waiting(self, now: float) -> list[Card]:
        """List the cards to solve now: those that have come back, then the costliest new ones."""
        cards = [
            (card.due > now, not card.tries, card.due, -card.loss, place)
            for place, card in enumerate(self.cards)
            if card.due is not None and (card.missed or card.due <= now)
        ]
        return [self.cards[place] for *_order, place in sorted(cards)]

    def with_card(self, changed: Card) -> "Deck":
        """Return the deck once a card has been answered."""
        return Deck(tuple(changed if card.id == changed.id else card for card in self.cards))

    @property
    def weakness(self) -> Weakness | None:
        """Return the kind of mistake that has cost most."""
        losses: defaultdict[str, list[float]] = defaultdict(list)
        for card in self.cards:
            losses[card.kind].append(card.loss)
        kinds = (Weakness(kind, len(each), sum(each)) for kind, each in losses.items() if kind)
        return max(kinds, key=lambda weakness: weakness.loss, default=None)


DECK = Kind("drill", Deck)


async def add(
    tx: Transaction, person: Person, seat: Seat, review: Review, numbering: Numbering
) -> None:
    """Add the blunders of a seat to a person's deck, where the oldest make room for them."""
    blunders = [each for each in review.blunders if each.seat is seat and each.loss >= BLUNDER]
    if not blunders or not review.start:
        return
    deck = await tx.get(DECK, person.id) or Deck()
    known = {card.id for card in deck.cards}
    made = (_card(review, blunder, numbering) for blunder in reversed(blunders))
    if new := tuple(card for card in made if card.id not in known):
        tx.put(DECK, person.id, replace(deck, cards=(deck.cards + new)[-MOST_CARDS:]), KEPT_FOR)


def _card(review: Review, blunder: Blunder, numbering: Numbering) -> Card:
    situation = review.situation(blunder.game)
    # The length tells one game from another that began alike, as the same slip may be made in both.
    name = fingerprint(f"{situation.position_id} {blunder.turn} {len(review.chances)}", 8)
    if blunder.seat is Seat.BLACK:
        situation = Situation(*Snapshot(*situation).with_seats_swapped())
    return Card(name, situation, numbering, blunder.loss, blunder.mistake, blunder.alternatives)
