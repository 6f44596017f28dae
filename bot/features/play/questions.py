"""Short messages to one player: questions, their outcomes, and reminders."""

from bot.base.language import _
from bot.chat.buttons import Tap, Verb
from bot.chat.intents import Person
from bot.chat.rows import rows
from bot.chat.screen import Button, Screen, Text
from bot.tables import log
from bot.tables.table import Table
from bot.ui.labels import GAMES, clipped, duration, lines, name, phrase, player, points, win_name
from core import Seat
from core.actions import Forfeit, Resign, Verdict
from core.position import pips
from core.scoring import Win

MOST_LISTED = 20


def ways_to_resign(table: Table, seat: Seat) -> dict[Tap, Resign | Forfeit]:
    game = table.game
    actions: list[Resign | Forfeit] = [Resign(seat, win) for win in game.resignations(seat)]
    if table.match.length > 1:
        actions.append(Forfeit(seat))
    return {
        Tap(Verb.RESIGN, table.id, table.games, f"{log.word(action)} {game.stake}"): action
        for action in actions
    }


def verdict(table: Table, offer: Resign, answer: Verdict) -> Tap:
    return Tap(Verb.VERDICT, table.id, table.turn, f"{log.word(offer)} {log.word(answer)}")


def resign(table: Table, seat: Seat) -> Screen:
    game, person = table.game, table.person(seat)
    *lesser, worst = game.resignations(seat)

    def about(text: str, win: Win) -> str:
        worth = points(game.rules.points(win) * game.stake)
        return text.format(win=win_name(win, game.rules), points=worth)

    buttons = []
    for tap, action in ways_to_resign(table, seat).items():
        if isinstance(action, Forfeit):
            buttons.append(Button(_("Give up the whole match"), str(tap), "danger"))
        elif action.win is worst:
            buttons.append(Button(_("Resign"), str(tap), "danger"))
        else:
            buttons.append(Button(about(_("Offer a {win}, {points}"), action.win), str(tap)))
    # The message appears under the finger, so its lowest button is the harmless one.
    keep = Button(_("Keep playing"), str(Tap(Verb.DISMISS, table.id, detail=str(seat))), "primary")
    text: list[Text | str] = [
        _between(_("{who}, resign this game to {opponent}?"), table, seat),
        _("It is {standing}.").format(standing=standing(table, seat)),
        about(_("You give up the worst result still possible: a {win}, {points}."), worst),
    ]
    if game.doubled and game.actor is seat:
        passing = _("Passing the double, on the board, costs {points}.")
        text.append(passing.format(points=points(game.stake)))
    elif lesser:
        text.append(_("You may offer less, which your opponent can refuse."))
    return Screen(lines(text), tuple((button,) for button in [*buttons, keep]), awaits=person)


def resigned(table: Table, seat: Seat) -> Screen:
    text = _("{who} resigned.")
    if table.game.resignation:
        text = _(
            "{who} offered to resign. {opponent} answers on the board."
            " Meanwhile the game and its clock go on."
        )
    return Screen(_between(text, table, seat))


def playing_on(person: Person) -> Screen:
    return Screen(phrase(_("{who} plays on."), who=name(person)))


def which_game(person: Person, command: str, tables: list[Table]) -> Screen:
    text: list[Text | str] = [phrase(_("{who}, which game?"), who=name(person))]
    buttons = []
    for number, table in enumerate(tables[:MOST_LISTED], 1):
        seat = table.seat_of(person)
        assert seat is not None
        text.append((f"{number}. ", *player(table, seat.other, 20), f": {standing(table, seat)}"))
        label = numbered_label(number, table.person(seat.other).name)
        buttons.append(Button(label, str(Tap(Verb.CHOOSE, table.id, detail=f"{command} {seat}"))))
    return Screen(lines(text), rows(buttons), awaits=person)


def numbered_label(number: int, words: str) -> str:
    return f"{number}. {clipped(words.replace('→', ' '), 12)}"


def standing(table: Table, seat: Seat) -> str:
    """Enough to tell two games between the same people apart."""
    mine, theirs = map(pips, table.game.seen_by(seat))
    text = _("{game}, {mine} pips to {theirs}, their turn")
    if table.game.actor is seat:
        text = _("{game}, {mine} pips to {theirs}, your turn")
    return text.format(game=_(GAMES[table.terms.rules.variant]).lower(), mine=mine, theirs=theirs)


def reminder(table: Table, seconds_left: float) -> Screen:
    seat = table.game.actor
    person = table.person(seat)
    text = _("{who}, it is your turn against {opponent}. In {time} your time runs out.")
    if not table.terms.clock:
        text = _("{who}, it is your turn against {opponent}. In {time} the game is closed.")
    who, opponent = name(person, ping=True), name(table.person(seat.other))
    words = ("⏰ ", *phrase(text, who=who, opponent=opponent, time=duration(seconds_left)))
    show = Button(_("Show the board"), str(Tap(Verb.CHOOSE, table.id, detail=f"board {seat}")))
    return Screen(words, ((show,),), awaits=person)


def _between(text: str, table: Table, seat: Seat) -> Text:
    return phrase(text, who=name(table.person(seat)), opponent=name(table.person(seat.other)))
