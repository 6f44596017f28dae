"""Answer `/drill` with a person's own blunders to solve. An attempt lives in its buttons."""

from dataclasses import replace
from typing import NoReturn

from bot.base.language import _
from bot.chat.intents import Command, Reply
from bot.chat.screen import Answer, Refusal, Screen
from bot.engine.advice import Mistake
from bot.engine.performance import ERROR
from bot.features.learn import drill_screens
from bot.features.learn.deck import DECK, KEPT_FOR, Card, Deck
from bot.features.learn.drill_screens import NEXT, SHOW, Attempt
from bot.tables import picker
from bot.tables.dealer import turn_of
from bot.tables.rated_positions import is_among, rated_positions
from bot.tables.table import notation
from bot.ui import private_chats
from bot.ui.context import RequestContext
from bot.ui.guide import only_ones_own
from core import NardyError, Seat
from core.notation import begins_like_a_move, read


async def drill(request: RequestContext, command: Command) -> Answer:
    only_ones_own(command)
    if not request.chat.private and not request.platform.private_replies:
        return private_chats.invitation(request, "drill")
    deck = await request.tx.get(DECK, request.sender.id) or Deck()
    allowed = await _allowed(request, deck)
    waiting = allowed.waiting(request.tx.now)
    words = command.words if command.pressed else ""
    if attempt := Attempt.read(words):
        card = allowed.card(attempt.card)
        screen = _tried(request, deck, card, attempt) if card else _stale()
    elif words == NEXT and waiting:
        request.tx.put(DECK, request.sender.id, replace(deck, asked=waiting[0].id), KEPT_FOR)
        screen = drill_screens.task(waiting[0], Attempt(waiting[0].id, waiting[0].tries))
    else:
        screen = drill_screens.overview(deck, len(waiting), request.tx.now)
    return Answer(screen=screen, private=True)


async def reply(request: RequestContext, reply: Reply) -> Answer | None:
    """Take a play that is typed in private as the answer to the card that was set last."""
    if not (request.chat.private and begins_like_a_move(reply.words)):
        return None
    deck = await request.tx.get(DECK, request.sender.id) or Deck()
    card = (await _allowed(request, deck)).card(deck.asked)
    if not card or not isinstance(card.mistake, Mistake):
        return None
    turn = turn_of(card.situation.game)
    play = turn.require_whole(read(turn, reply.words, notation(card.numbering, Seat.WHITE)))
    attempt = Attempt(card.id, card.tries, answer=picker.extended("", play))
    return Answer(screen=_tried(request, deck, card, attempt))


async def _allowed(request: RequestContext, deck: Deck) -> Deck:
    """Leave out the cards whose positions stand in a rated game of the sender's."""
    withheld = await rated_positions(request.store, request.sender)
    return Deck(tuple(card for card in deck.cards if not is_among(card.situation.game, withheld)))


def _tried(request: RequestContext, deck: Deck, card: Card, attempt: Attempt) -> Screen:
    """Go on with a play, or judge an answer. Only the first answer to a setting of it counts."""
    game, mistake, play = card.situation.game, card.mistake, None
    if attempt.answer == SHOW:
        right = False
    elif isinstance(mistake, Mistake):
        try:
            play = picker.settled(game, attempt.answer) if attempt.answer else None
        except NardyError:
            _stale()
        if not play or not turn_of(game).is_whole(play):
            return drill_screens.task(card, attempt)
        right = (lost := card.loss_of(play)) is not None and lost < ERROR
    else:
        right = attempt.answer == drill_screens.cube_answer(mistake.advice.best)
    if attempt.tries == card.tries:
        card = card.answered(right, request.tx.now)
        request.tx.put(DECK, request.sender.id, deck.with_card(card), KEPT_FOR)
    return drill_screens.verdict(card, attempt, play, right=right)


def _stale() -> NoReturn:
    raise Refusal(_("That exercise is not open now. Send /drill for the next."))
