"""Translate the page's own texts: `$name` in index.html, and `words.name` in its scripts."""

import json
from html import escape
from string import Template

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.base.language import LANGUAGES, _, mark, speaking, spoken

_IN_THE_HTML = {
    "nardy": mark("Nardy"),
    "back": mark("Back to the game"),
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
        " The dice roll themselves: just tap a move."
    ),
    "playBot": mark("Play the bot"),
    "playFriend": mark("Play a friend"),
    "learn": mark("Learn to play"),
    "leaderboard": mark("Leaderboard"),
    "reviewFile": mark("Review a match file"),
    "yourName": mark("Your name"),
    "yourFriend": mark("Your friend"),
    "yourGames": mark("Your games"),
    "game": mark("The game"),
    "choices": mark("Choices"),
    "speaker": mark("Who is typing"),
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
    "player": mark("Player {n}"),
    "sharing": mark("With a friend, {first} and {second} share this screen."),
    "failed": mark("That did not work. Nardy's log says why."),
    "notRunning": mark("Nardy is not running. Start it, then try again."),
    "animation": mark("The game, move by move"),
}


@web.middleware
async def in_the_browsers_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Answer in the first of the browser's languages that we have."""
    listed = request.headers.get("Accept-Language", "").lower().split(",")
    wanted = (entry.partition(";")[0].partition("-")[0].strip() for entry in listed)
    with speaking(next((language for language in wanted if language in LANGUAGES), "")):
        return await handler(request)


def html(template: str) -> str:
    words = {name: escape(_(text)) for name, text in _IN_THE_HTML.items()}
    return Template(template).substitute(words, language=spoken())


def script() -> str:
    words = {name: _(text) for name, text in _IN_THE_SCRIPTS.items()}
    return f"export default {json.dumps(words)};\n"
