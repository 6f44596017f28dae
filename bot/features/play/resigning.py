"""Let a player give up a game or a match, and the opponent answer an offer."""

from bot.base.language import _
from bot.chat.buttons import ButtonData, Verb
from bot.chat.screen import Answer, Refusal, Screen
from bot.chat.text import Text, lines, name, phrase
from bot.tables import dealer, log
from bot.tables.seat_options import SeatAction, seat_options
from bot.tables.table import Stage, Table
from bot.ui import seats
from bot.ui.context import RequestContext
from bot.ui.labels import points
from bot.ui.which_table import standing
from core import Seat
from core.actions import Forfeit, Resign, Verdict
from core.scoring import Win


async def ask(request: RequestContext, table: Table) -> Answer:
    return Answer(screen=_question(request, table, seats.seat(request, table)), private=True)


async def resign(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    """Resign. The button names its player, game, result and stake, and gives up nothing else."""
    if table.stage is not Stage.PLAYING or table.games != data.turn or table.game.resignation:
        seats.ignore_double_tap(request, data, table)
    seat = seats.seat(request, table)
    if data in _ways_to_resign(table, seat.other):
        raise Refusal(_("This question is for your opponent."))
    action = _ways_to_resign(table, seat).get(data)
    if not action:
        question = _question(request, table, seat)
        return Answer(_("The game has moved on."), screen=question, replaces=True)
    if _offered_this_turn(table, log.word(action)):
        raise Refusal(_("You have offered that already. Play on, or give up more."))
    after = dealer.act(table.with_player(seat, last_press=str(data)), action)
    await request.save(after)
    return Answer(screen=_resigned(after, seat), replaces=True)


async def keep_playing(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    if str(table.seat_of(request.sender)) != data.detail:
        raise Refusal(_("This question is for someone else."))
    text = phrase(_("{who} plays on."), who=name(request.sender))
    return Answer(screen=Screen(text), replaces=True)


async def answer_offer(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    seats.ignore_double_tap(request, data, table)
    seat = seats.seat(request, table)
    verdicts = Verdict if table.game.resignation else ()
    if not (verdict := {verdict_data(table, each): each for each in verdicts}.get(data)):
        raise Refusal(_("That offer no longer stands."))
    if SeatAction.ANSWER_RESIGNATION not in seat_options(table, seat).actions:
        raise Refusal(_("Your opponent must answer this."))
    await request.save(dealer.act(table.with_player(seat, last_press=str(data)), verdict))
    return Answer()


def _offered_this_turn(table: Table, word: str) -> bool:
    """Say whether this offer was made already. One a turn is allowed, so nobody can pester."""
    for earlier in reversed(table.log.split()):
        if earlier == word:
            return True
        if not isinstance(log.action(earlier), Resign | Verdict):
            break
    return False


def _ways_to_resign(table: Table, seat: Seat) -> dict[ButtonData, Resign | Forfeit]:
    stake = table.game.stake
    return {
        ButtonData(Verb.RESIGN, table.id, table.games, f"{log.word(action)} {stake}"): action
        for action in seat_options(table, seat).resignations
    }


def verdict_data(table: Table, answer: Verdict) -> ButtonData:
    offer = table.game.resignation
    assert offer
    return ButtonData(Verb.VERDICT, table.id, table.turn, f"{log.word(offer)} {log.word(answer)}")


def _question(request: RequestContext, table: Table, seat: Seat) -> Screen:
    game, person = table.game, table.person(seat)
    *lesser, worst = game.resignations(seat)

    def about(text: str, win: Win) -> str:
        return text.format(points=points(game.rules.points(win) * game.stake))

    buttons = []
    for data, action in _ways_to_resign(table, seat).items():
        if isinstance(action, Forfeit):
            buttons.append(data.button(_("Give up the whole match"), "danger"))
        elif action.win is worst:
            buttons.append(data.button(about(_("Resign and lose {points}"), worst), "danger"))
        else:
            buttons.append(data.button(about(_("Offer {points}"), action.win)))
    # The message appears under the finger, so its lowest button is the harmless one.
    keep = ButtonData(Verb.DISMISS, table.id, detail=str(seat)).button(_("Keep playing"), "primary")
    text: list[Text | str] = [_between(_("{who}, resign this game to {opponent}?"), table, seat)]
    if not request.on_touch:  # There, the game that is meant is behind the question.
        text.append(_("It is {standing}.").format(standing=standing(table, seat)))
    text.append(about(_("Resigning costs the most that you could still lose: {points}."), worst))
    if game.doubled and game.actor is seat:
        passing = _("Passing the double, on the board, costs {points}.")
        text.append(passing.format(points=points(game.stake)))
    elif lesser:
        text.append(_("You may offer less, which your opponent can refuse."))
    return Screen(lines(text), tuple((button,) for button in [*buttons, keep]), awaits=person)


def _resigned(table: Table, seat: Seat) -> Screen:
    text = _("{who} resigned.")
    if table.game.resignation:
        text = _(
            "{who} offered to resign. {opponent} answers on the board."
            " Meanwhile the game and its clock go on."
        )
    return Screen(_between(text, table, seat))


def _between(text: str, table: Table, seat: Seat) -> Text:
    return phrase(text, who=name(table.person(seat)), opponent=name(table.person(seat.other)))
