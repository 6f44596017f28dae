"""Translate the page's own texts: `$name` in index.html, and `words.name` in its scripts."""

from html import escape
from string import Template

from aiohttp import web

from bot.base.language import LANGUAGES, _, mark, own_name, speaking, spoken
from bot.ui.game_choice import FIRST_GAMES, MORE
from bot.ui.guide import play_the_bot
from bot.ui.labels import GAMES
from bot.ui.terms_panel import next_of
from core import Variant

_IN_THE_HTML = {
    "nardy": mark("Nardy"),
    "arrived": mark("New"),
    "iAm": mark("I am"),
    "games": mark("Games"),
    "menu": mark("Menu"),
    "commands": mark("Commands"),
    "offline": mark(
        "Nardy is not running. Your games are saved, and will be here when it is back."
    ),
    "noScript": mark("This page needs JavaScript."),
    "welcome": mark("Welcome"),
    "hero": mark("A game of long nardy on a wooden board"),
    "heading": mark("Pull up a chair."),
    "pitch": mark(
        "Race fifteen checkers round the board, and block the way as you go."
        " The dice roll themselves: just tap a checker."
    ),
    "moreGames": mark("More games"),
    "playFriend": mark("Play a friend"),
    "learn": mark("Learn to play"),
    "puzzle": mark("Puzzle of the day"),
    "leaderboard": mark("Leaderboard"),
    "reviewFile": mark("Review a match file"),
    "yourName": mark("Your name"),
    "yourFriend": mark("Your friend"),
    "yourGames": mark("Your games"),
    "finished": mark("Finished games"),
    "kept": mark("Reviews and replays"),
    "game": mark("The game"),
    "review": mark("Review"),
    "details": mark("The game in words"),
    "choices": mark("Choices"),
    "box": mark("A move or a /command"),
    "send": mark("Send"),
    "sheet": mark("A message from Nardy"),
    "close": mark("Close"),
}
_IN_THE_SCRIPTS = {
    "typeMove": mark("Or type a move"),
    "typeCommand": mark("Or type: /help"),
    "reviewFile": mark("Review a match file"),
    "unreadable": mark("That file cannot be read."),
    "owner": mark("For {who}"),
    "playingAs": mark("Playing as {who}"),
    "sharing": mark("With a friend, {first} and {second} share this screen."),
    "failed": mark("That did not work. Nardy's log says why."),
    "notRunning": mark("Nardy is not running. Start it, then try again."),
    "animation": mark("The game, move by move"),
}


def browsers_language(request: web.Request) -> str:
    """Return the first of the browser's languages that we have, if any."""
    listed = request.headers.get("Accept-Language", "").lower().split(",")
    wanted = (entry.partition(";")[0].partition("-")[0].strip() for entry in listed)
    return next((language for language in wanted if language in LANGUAGES), "")


def html(template: str, usual_game: Variant) -> str:
    other = next_of(spoken(), LANGUAGES)
    words = {name: _(text) for name, text in _IN_THE_HTML.items()}
    words |= {"language": spoken(), "nextLanguage": other, "nextLanguageName": own_name(other)}
    words |= {"playBot": play_the_bot(usual_game).label, "usualGame": usual_game}
    second = next(game for game in FIRST_GAMES if game is not usual_game)
    words |= {"secondName": _(GAMES[second]), "secondGame": second, "more": MORE}
    return Template(template).substitute({name: escape(text) for name, text in words.items()})


def for_the_scripts() -> dict[str, str]:
    return {name: _(text) for name, text in _IN_THE_SCRIPTS.items()}


def default_names(language: str) -> list[str]:
    with speaking(language):
        return [_("Player {n}").format(n=number) for number in (1, 2)]
