"""Giving up a game or a match, and the answer to an offer."""

from bot.base.language import _
from bot.chat.buttons import Tap
from bot.chat.refusal import Refusal
from bot.chat.screen import Answer
from bot.features.play import questions
from bot.tables import dealer, log
from bot.tables.storage import save
from bot.tables.table import Stage, Table
from bot.ui import seats
from bot.ui.visit import Visit
from core.actions import Resign, Verdict


async def ask(visit: Visit, table: Table) -> Answer:
    return Answer(screen=questions.resign(table, seats.seat(visit, table)), private=True)


async def resign(visit: Visit, tap: Tap, table: Table) -> Answer:
    """The button names its player, game, result and stake, and gives up nothing else."""
    if table.stage is not Stage.PLAYING or table.games != tap.turn or table.game.resignation:
        seats.ignore_double_tap(visit, tap, table)
    seat = seats.seat(visit, table)
    if tap in questions.ways_to_resign(table, seat.other):
        raise Refusal(_("This question is for your opponent."))
    action = questions.ways_to_resign(table, seat).get(tap)
    if not action:
        return Answer(
            _("The game has moved on."), screen=questions.resign(table, seat), replaces=True
        )
    if _offered_this_turn(table, log.word(action)):
        raise Refusal(_("You have offered that already. Play on, or give up more."))
    after = dealer.act(table.with_player(seat, last_press=str(tap)), action)
    await save(visit.tx, after)
    return Answer(screen=questions.resigned(after, seat), replaces=True)


async def keep_playing(visit: Visit, tap: Tap, table: Table) -> Answer:
    if str(table.seat_of(visit.sender)) != tap.detail:
        raise Refusal(_("This question is for someone else."))
    return Answer(screen=questions.playing_on(visit.sender), replaces=True)


async def answer_offer(visit: Visit, tap: Tap, table: Table) -> Answer:
    seats.ignore_double_tap(visit, tap, table)
    seat = seats.seat(visit, table)
    offer = table.game.resignation
    verdict = offer and {questions.verdict(table, offer, each): each for each in Verdict}.get(tap)
    if not offer or not verdict:
        raise Refusal(_("That offer no longer stands."))
    if seat is offer.seat:
        raise Refusal(_("Your opponent must answer this."))
    await save(visit.tx, dealer.act(table.with_player(seat, last_press=str(tap)), verdict))
    return Answer()


def _offered_this_turn(table: Table, word: str) -> bool:
    """Each offer stands once in a turn, so that nobody can pester with it."""
    for earlier in reversed(table.log.split()):
        if earlier == word:
            return True
        if not isinstance(log.action(earlier), Resign | Verdict):
            break
    return False
