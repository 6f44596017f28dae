"""List the words that the page says by itself."""

from bot.base.language import _, own_name, spoken
from bot.ui.labels import COLOURS, THEME_NAMES
from core import Seat
from renderer import Look


def words() -> dict[str, str]:
    return {
        "ownName": own_name(spoken()),
        "white": _(COLOURS[Seat.WHITE]),
        "black": _(COLOURS[Seat.BLACK]),
        **{look: _(THEME_NAMES[look]) for look in Look},
        **_controls(),
        **_board(),
        **_review(),
        **_trouble(),
    }


def _controls() -> dict[str, str]:
    return {
        "undo": _("Undo"),
        "done": _("Done"),
        "menu": _("Menu"),
        "options": _("Game options"),
        "close": _("Close"),
        "theme": _("Theme"),
        "language": _("Language"),
        "sounds": _("Sounds"),
        "haptics": _("Vibration"),
        "howToMove": _("Tap a checker, or drag it. Tap the dice to swap them."),
        "howToStep": _("Tap a checker, or drag it."),
        "keys": _(
            "Keys: ← → choose a checker, Enter moves it, S swaps the dice, U undoes, D is Done."
        ),
        "allPlayed": _("Press Done to hand the turn over."),
        "groupPlayed": _("Press Done to go on."),
        "notYourTurn": _("It is not your turn."),
        "notYours": _("That is your opponent's checker."),
        "unreachable": _("The dice do not take that checker there."),
        "watching": _("You are watching."),
        "you": _("you"),
        "away": _("in the chat"),
        "clock": _("Time left: {who}"),
        "delay": _("{seconds} s free"),
        "hours": _("{hours} h"),
        "hoursAndMinutes": _("{hours} h {minutes} min"),
        "score": _("Score: {score} of {length}"),
    }


def _board() -> dict[str, str]:
    return {
        "board": _("The board"),
        "home": _("Home"),
        "pips": _("Pips: {count}"),
        "point": _("Point {point}"),
        "bar": _("bar"),
        "off": _("off"),
        "borneOff": _("Borne off: {count}"),
        "goesTo": _("A tap moves to {point}"),
        "moved": _("Moved from {start} to {end}"),
        "dice": _("Dice: {roll}."),
        "swap": _("Swap the dice"),
        "cube": _("Cube: {value}"),
    }


def _review() -> dict[str, str]:
    return {
        "review": _("Review"),
        "back": _("Back"),
        "game": _("The game"),
        "thisTurn": _("Turn"),
        "moves": _("Moves"),
        "summary": _("Summary"),
        "previousTurn": _("Previous turn"),
        "nextTurn": _("Next turn"),
        "previousMistake": _("Previous mistake"),
        "nextMistake": _("Next mistake"),
        "mistake": _("Mistake"),
        "error": _("error"),
        "blunder": _("blunder"),
        "turn": _("turn {turn}"),
        "played": _("Played:"),
        "better": _("Better:"),
        "figures": _("Figures"),
        "copyId": _("Copy the id"),
        "copied": _("Copied"),
        "chart": _("Chances of winning"),
        "wins": _("wins {chance}"),
        "progress": _("Going over every decision: {percent}"),
        "turnBoard": _("Turn the board round"),
        "reviewKeys": _("Keys: ← → go by turn, ↑ ↓ by mistake, and B shows the better play."),
    }


def _trouble() -> dict[str, str]:
    again = _("Press “Open board” in the chat again.")
    return {
        "connecting": _("Opening the board…"),
        "offline": _("No connection. Reconnecting…"),
        "unsent": _("Your play will be sent once the connection is back."),
        "retry": _("Try again"),
        "signature": _("This link is not valid.") + " " + again,
        "expired": _("This link has expired.") + " " + again,
        "no_game": _("There is no game here. Start one in the chat with /play or /bot."),
        "private": _("Only its players can see this game, and the group if it is played in one."),
        "no_review": _("That review is no longer kept. Ask for it again with /review."),
        "private_review": _("Only its players and the chat that asked for it can see this review."),
        "reviewLink": _("This link is too old, or not valid. Press “Step through” in the chat."),
        "too_many": _("You have too many boards open. Close one, and try again."),
        "too_fast": _("That was too many presses at once. Your game is safe."),
        "bad_message": _("This page is out of date. Your game is safe."),
    }
