"""Short messages to one player: questions, their outcomes, and reminders."""

from bot.play import log
from bot.play.intents import Person
from bot.play.table import Table
from bot.play.taps import Tap, Verb
from bot.screens.rows import rows
from bot.screens.screen import Button, Screen, Text
from bot.screens.wording import GAMES, clipped, count, duration, lines, name, player, win_name
from core import Seat
from core.actions import Forfeit, Resign, Verdict
from core.position import pips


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
    stakes = {
        win: f"{win_name(win, game.rules)}, {count(game.rules.points(win) * game.stake, 'point')}"
        for win in (*lesser, worst)
    }
    buttons = []
    for tap, action in ways_to_resign(table, seat).items():
        if isinstance(action, Forfeit):
            buttons.append(Button("Give up the whole match", str(tap), "danger"))
        elif action.win is worst:
            buttons.append(Button("Resign", str(tap), "danger"))
        else:
            buttons.append(Button(f"Offer a {stakes[action.win]}", str(tap)))
    # The message appears under the finger, so its lowest button is the harmless one.
    keep = Button("Keep playing", str(Tap(Verb.DISMISS, table.id, detail=str(seat))), "primary")
    text = [
        (name(person), ", resign this game to ", name(table.person(seat.other)), "?"),
        (f"It is {_standing(table, seat)}.",),
        (f"You give up the worst result still possible: a {stakes[worst]}.",),
    ]
    if game.doubled and game.actor is seat:
        text.append((f"Passing the double, on the board, costs {count(game.stake, 'point')}.",))
    elif lesser:
        text.append(("You may offer less, which your opponent can refuse.",))
    return Screen(lines(text), tuple((button,) for button in [*buttons, keep]), awaits=person)


def resigned(table: Table, seat: Seat) -> Screen:
    who = name(table.person(seat))
    if table.game.resignation:
        answer = (" offered to resign. ", name(table.person(seat.other)), " answers on the board.")
        return Screen((who, *answer, " Meanwhile the game and its clock go on."))
    return Screen((who, " resigned."))


def playing_on(person: Person) -> Screen:
    return Screen((name(person), " plays on."))


def which_game(person: Person, command: str, tables: list[Table]) -> Screen:
    text: list[Text | str] = [(name(person), ", which game?")]
    buttons = []
    for number, table in enumerate(tables, 1):
        seat = table.seat_of(person)
        assert seat is not None
        text.append((f"{number}. ", *player(table, seat.other, 20), f": {_standing(table, seat)}"))
        label = f"{number}. {clipped(table.person(seat.other).name.replace('→', ' '), 12)}"
        buttons.append(Button(label, str(Tap(Verb.CHOOSE, table.id, detail=f"{command} {seat}"))))
    return Screen(lines(text), rows(buttons), awaits=person)


def _standing(table: Table, seat: Seat) -> str:
    """Enough to tell two games between the same people apart."""
    mine, theirs = map(pips, table.game.seen_by(seat))
    turn = "your turn" if table.game.actor is seat else "their turn"
    return f"{GAMES[table.terms.rules.variant].lower()}, {mine} pips to {theirs}, {turn}"


def reminder(table: Table, seconds_left: float) -> Screen:
    seat = table.game.actor
    person = table.person(seat)
    fate = "your time runs out" if table.terms.clock else "the game is closed"
    text = (
        "⏰ ",
        name(person, ping=True),
        ", it is your turn against ",
        name(table.person(seat.other)),
        f". In {duration(seconds_left)} {fate}.",
    )
    show = Button("Show the board", str(Tap(Verb.CHOOSE, table.id, detail=f"board {seat}")))
    return Screen(text, ((show,),), awaits=person)
