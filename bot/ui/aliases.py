"""Read option words in every language. The catalogues list them, so translators can add more."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import TypeVar

from babel import Locale

from bot.base.language import LANGUAGES, _, own_name, pgettext, speaking
from bot.chat.screen import Refusal
from bot.ui.game_words import GAME_WORDS

_Meaning = TypeVar("_Meaning")


def _spellings() -> dict[str, str]:
    """Give each English word's spellings in the current language, with commas between."""
    return {
        **{game: words.typed() for game, words in GAME_WORDS.items()},
        "more": pgettext("typed", "more, more games"),
        "single": pgettext("typed", "single"),
        "traditional": pgettext("typed", "traditional"),
        "tournament": pgettext("typed", "tournament"),
        "cube": pgettext("typed", "cube"),
        "nocube": pgettext("typed", "nocube"),
        "named": pgettext("typed", "named"),
        "hints": pgettext("typed", "hints"),
        "nohints": pgettext("typed", "nohints"),
        "live": pgettext("typed", "live"),
        "slow": pgettext("typed", "slow"),
        "noclock": pgettext("typed", "noclock"),
        "blitz": pgettext("typed", "blitz"),
        "standard clock": pgettext("typed", "standard clock"),
        "min": pgettext("typed", "min"),
        "days": pgettext("typed", "days"),
        "points": pgettext("typed", "points"),
        "standard": pgettext("typed", "standard"),
        "standard setup": pgettext("typed", "standard setup"),
        "nack": pgettext("typed", "nack"),
        "stack": pgettext("typed", "stack"),
        "level": pgettext("typed", "level"),
        "novice": pgettext("typed", "novice"),
        "beginner": pgettext("typed", "beginner"),
        "casual": pgettext("typed", "casual"),
        "club": pgettext("typed", "club"),
        "expert": pgettext("typed", "expert"),
        "master": pgettext("typed", "master"),
        "coach": pgettext("typed", "coach"),
        "nocoach": pgettext("typed", "nocoach"),
        "walnut": pgettext("typed", "walnut"),
        "felt": pgettext("typed", "felt"),
        "night": pgettext("typed", "night"),
        "contrast": pgettext("typed", "contrast"),
        "text": pgettext("typed", "text"),
        "week": pgettext("typed", "week"),
        "month": pgettext("typed", "month"),
        "all": pgettext("typed", "all"),
        "season": pgettext("typed", "season"),
        "page": pgettext("typed", "page"),
        "chapter": pgettext("typed", "chapter"),
        "lesson": pgettext("typed", "lesson"),
        "new": pgettext("typed", "new"),
        "past": pgettext("typed", "past"),
        "join": pgettext("typed", "join"),
        "leave": pgettext("typed", "leave"),
        "start": pgettext("typed", "start"),
        "remove": pgettext("typed", "remove"),
        "cancel": pgettext("typed", "cancel"),
        "stop": pgettext("typed", "stop"),
        "on": pgettext("typed", "on"),
        "off": pgettext("typed", "off"),
        "forgive": pgettext("typed", "forgive"),
        "knockout": pgettext("typed", "knockout"),
        "players": pgettext("typed", "players"),
        "lives": pgettext("typed", "lives"),
        "2 lives": pgettext("typed", "2 lives"),
        "3 lives": pgettext("typed", "3 lives"),
        "roundrobin": pgettext("typed", "roundrobin"),
        "league": pgettext("typed", "league"),
        "now": pgettext("typed", "now"),
        "in": pgettext("typed", "in"),
        "at": pgettext("typed", "at"),
        "am": pgettext("typed", "am"),
        "pm": pgettext("typed", "pm"),
        "this": pgettext("typed", "this"),
        "next": pgettext("typed", "next"),
        "half an hour": pgettext("typed", "half an hour"),
        "day after tomorrow": pgettext("typed", "day after tomorrow"),
        "hours": pgettext("typed", "hours"),
        "yesterday": pgettext("typed", "yesterday"),
        "today": pgettext("typed", "today"),
        "tomorrow": pgettext("typed", "tomorrow"),
        "msk": pgettext("typed", "msk"),
        # Translators: words that mean nothing in "a match to 5 with the cube".
        "match": pgettext("typed", "match"),
    }


def spelt(word: str) -> str:
    """Return an English option word as the reader would type it."""
    return _spellings().get(word, word).split(",")[0]


def spelt_games() -> dict[str, str]:
    """Return the values for a text that lists every game, such as "{games} or {last}"."""
    *games, last = map(spelt, GAME_WORDS)
    return {"games": ", ".join(games), "last": last}


def in_english(words: str) -> str:
    """Replace option words of any language by the English ones. `words` is in lower case."""
    meanings, pattern = _dictionary()
    return pattern.sub(lambda found: meanings[" ".join(found[0].split())], words)


def language_in(words: str) -> tuple[str, str]:
    """Return the language that the words name, if any, and the other words."""
    names = {
        name.lower(): tag
        for tag in LANGUAGES
        for name in (tag, *(Locale(each).languages[tag] for each in LANGUAGES))
    }
    language, rest = "", []
    for word in re.sub(r"\s*=\s*", "=", words).split():
        if (name := word.lower().removeprefix("language=")) in names:
            language = names[name]
        elif name != word.lower():
            raise unknown_language()
        else:
            rest.append(word)
    return language, " ".join(rest)


def unknown_language() -> Refusal:
    known = ", ".join(map(own_name, LANGUAGES))
    return Refusal(_("I speak these languages: {languages}.").format(languages=known))


def command_in(text: str) -> str:
    """Return the command for which the whole text is the plain word in any language, or ""."""
    return _command_words().get(" ".join(text[:40].strip("\ufeff/ \t\r\n.!?").lower().split()), "")


def typed_meanings(spellings: Callable[[], Mapping[_Meaning, str]]) -> dict[str, _Meaning]:
    """Gather what each typed word means, from lists with commas between a meaning's spellings."""
    meanings: dict[str, _Meaning] = {}
    for language in LANGUAGES:
        with speaking(language):
            for meaning, listed in spellings().items():
                meanings |= {spelling.strip(): meaning for spelling in listed.split(",")}
    return meanings


@cache
def _command_words() -> dict[str, str]:
    return typed_meanings(
        lambda: {
            "help": pgettext("command", "help"),
            "undo": pgettext("command", "undo, back"),
            "hint": pgettext("command", "hint"),
            "resign": pgettext("command", "resign, give up, i give up"),
            "board": pgettext("command", "board"),
            "rules": pgettext("command", "rules"),
        }
    )


@cache
def _dictionary() -> tuple[dict[str, str], re.Pattern[str]]:
    meanings = typed_meanings(_spellings)
    longest_first = sorted(meanings, key=len, reverse=True)
    any_of = "|".join(r"\s+".join(map(re.escape, each.split())) for each in longest_first)
    return meanings, re.compile(rf"(?<![^\W\d])(?:{any_of})(?![^\W\d])")
