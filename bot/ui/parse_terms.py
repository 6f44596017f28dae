"""Read terms from words such as `short 5 live`, in any order and case."""

import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import replace

from bot.base.language import _
from bot.base.time import DAY, MINUTE
from bot.chat.screen import THEMES, Refusal
from bot.engine.levels import LEVEL_NAMES, Level
from bot.rooms.profiles import Profile
from bot.rooms.terms import MatchClock, Terms
from bot.ui.aliases import in_english, spelt, spelt_games
from core import Rules, Variant
from core.games import GAME_SPECS, TYPED_GAMES, game_for_setup
from core.match import LENGTHS
from core.numbering import Numbering
from core.rules import OPTIONS, PRESETS

LIVE_MINUTES = range(1, 61)
SETUPS = list(dict.fromkeys(setup for spec in GAME_SPECS.values() for setup in spec.setups))
_LONGEST = 400

_SHORTHAND = {
    **{word: ("game", game.value) for word, game in TYPED_GAMES.items()},
    "single": ("length", "1"),
    **{preset: ("preset", preset) for preset in PRESETS},
    "live": ("pace", "3min"),
    "slow": ("pace", "1day"),
    "noclock": ("clock", "none"),
    "cube": ("cube", "on"),
    "nocube": ("cube", "off"),
    "hints": ("hints", "hints"),
    "nohints": ("hints", "nohints"),
    **{dice: ("dice", dice) for dice in ("named", "rolled")},
    **{setup: ("setup", setup) for setup in SETUPS},
    "blitz": ("clock", "blitz"),
    "standard": ("standard", "standard"),  # This is a setup or a clock: see `_standard_means`.
    **{theme: ("theme", theme) for theme in THEMES},
}
_CLOCKS = {
    "none": 0,
    "off": 0,
    "live": 3 * MINUTE,
    "slow": DAY,
    "1day": DAY,
    "3days": 3 * DAY,
    **{f"{minutes}min": minutes * MINUTE for minutes in LIVE_MINUTES},
}
_NAMES = {"game", "length", "preset", "clock", "numbers", "setup", "theme", *OPTIONS}
ALL_TERMS = frozenset({*_NAMES, "hints", "pace", "standard"})
"""A command has a use for all these kinds of word, unless it names fewer."""
FOR_A_CHALLENGE = ALL_TERMS | {"opponent"}
FOR_A_TOURNAMENT = ALL_TERMS - {"hints"} | {"format"}
FOR_THE_BOT = ALL_TERMS | {"level"}
_FILLER = {
    "nardy",
    "match",
    "to",
    "game",
    "points",
    "point",
    "rules",
    "dice",
    "with",
    "and",
    "a",
    "at",
}
_LEVEL = re.compile(
    rf"\blevel\s*=?\s*({'|'.join(LEVEL_NAMES)})\b"
    rf"|\b({'|'.join(filter(str.isalpha, LEVEL_NAMES))})\b"
)
_COACH = re.compile(r"\b(no[ -]?)?coach\b(?:[ =]+(?:on|(off))\b)?")
_SPELLINGS = [
    (r"\s*=\s*", "="),
    (r"(?<=[0-9r])\s*([:/])\s*(?=[0-9b])", r"\1"),
    (r"(?<=[0-9])\s*,\s*(?=(?:[0-9]+|bar):)", "|"),
    (r"[,;.!]", " "),
    (r"\bcube (on|off)\b", r"cube=\1"),
    (r"\b(?:(?:clock|setup)=)?(standard|blitz) (clock|setup)\b(?!=)", r"\2=\1"),
    (r"\bno[ -]?(cube|clock|hints)\b", r"no\1"),
    (r"\b([0-9]+)[ -]?(?:m|mins?|minutes?)\b", r"\1min"),
    (r"\b([0-9]+)[ -]?(?:d|days?)\b", r"\1days"),
    (r"\b1days\b", "1day"),
    (r"\b([0-9]+)-?(?:p|pts?|points?)\b", r"\1"),
]


class UnknownWord(Exception):
    """A word sets no term. The answer lists the kinds of word that its command has a use for."""

    def __init__(self, word: str, kinds: Collection[str]) -> None:
        super().__init__(word)
        self.kinds = kinds

    def as_in(self, typed: str) -> str:
        """Return the word in the language in which it was typed, as it may have been translated."""
        return str(self) if str(self) in typed.lower() else spelt(str(self))


def amended(terms: Terms, words: str, kinds: Collection[str] = ALL_TERMS) -> Terms:
    """Apply words to terms. A game or preset brings its house rules, and named rules override."""
    asked = _asked(words, kinds)
    rules = terms.rules
    if standard := asked.pop("standard", None):
        _ask(asked, _standard_means(asked, rules), standard)
    game = asked.pop("game", game_for_setup(asked.get("setup", ""), rules.variant))
    if game not in list(Variant):
        raise Refusal(_("The game is {games} or {last}.").format(**spelt_games()))
    if game != rules.variant or "preset" in asked:
        # No preset speaks of these two.
        own = {"dice": rules.dice, "setup": rules.setup if game == rules.variant else "standard"}
        rules = Rules.preset(Variant(game), asked.pop("preset", None)).with_options(own)
    pace = asked.pop("pace", None)
    if clock := asked.pop("clock", pace):
        terms = _with_clock(terms, clock)
    if length := asked.pop("length", None):
        terms = replace(terms, length=_length(length))
    if hints := asked.pop("hints", None):
        terms = replace(terms, hints=hints == "hints")
    if numbers := asked.pop("numbers", None):
        if numbers not in list(Numbering):
            raise Refusal(_("The numbers are fixed (1 to 24), zero (0 to 23) or own (24 to 1)."))
        terms = replace(terms, numbers=Numbering(numbers))
    if theme := asked.pop("theme", None):
        terms = replace(terms, theme=_theme(theme))
    return replace(terms, rules=rules.with_options(asked))


def amended_by_button(terms: Terms, words: str) -> Terms:
    """Apply a button's word. Another game keeps each house rule that was changed and applies."""
    new, old = amended(terms, words), terms.rules
    if new.rules.variant is old.variant:
        return new
    usual = Rules.preset(old.variant).options
    kept = {
        name: value
        for name, value in old.options.items()
        if value != usual[name] and name in new.rules.options and name != "setup"
    }
    return replace(new, rules=new.rules.with_options(kept))


def for_a_match(defaults: Terms, words: str, kinds: Collection[str] = FOR_A_CHALLENGE) -> Terms:
    """Apply words to terms that are played at once, and so must make sense as they stand."""
    terms = amended(defaults, words, kinds)
    if terms.length == 1 and _asked(words, kinds).get("cube") == "on":
        raise Refusal(_("A single game has no cube. Add the points to play to, such as 5."))
    return terms


def bot_words(profile: Profile, words: str) -> tuple[Profile, str]:
    """Return the profile with the level and the coach that the words name, and the other words."""
    words = tidy(words)
    named = {LEVEL_NAMES[found[1] or found[2]] for found in _LEVEL.finditer(words)}
    if len(named) > 1:
        raise _either(*sorted(map(spelt, named))[:2])
    if named:
        profile = replace(profile, level=named.pop())
    if coach := _COACH.search(words):
        profile = replace(profile, coach=not any(coach.groups()))
    rest = _COACH.sub(" ", _LEVEL.sub(" ", words))
    if re.search(r"\blevel\b", rest):
        raise unknown_level()
    return profile, rest.strip(" ,;.")


def games_in(words: str, unknown: Callable[[str], str]) -> Variant | None:
    """Return the game that the words name, if any. Any other word is refused as `unknown` says."""
    named = set()
    for word in re.findall(r"[^\s,;.=]+", tidy(words)):
        if word in TYPED_GAMES:
            named.add(TYPED_GAMES[word])
        elif word not in _FILLER:
            raise Refusal(unknown(word))
    if len(named) > 1:
        raise _either(*[spelt(game) for game in Variant if game in named][:2])
    return named.pop() if named else None


def unknown_level() -> Refusal:
    known = _("The levels are {levels}, or 0 to {top}. Add coach or nocoach.")
    return Refusal(known.format(levels=", ".join(map(spelt, Level)), top=len(Level) - 1))


def tidy(words: str) -> str:
    if len(words) > _LONGEST:
        raise Refusal(_("The terms are at most {n} characters long.").format(n=_LONGEST))
    return in_english(unicodedata.normalize("NFKC", words).lower())


def without_effect(terms: Terms, words: str, kinds: Collection[str] = ALL_TERMS) -> str:
    """Return those of the words that led to `terms` which mean nothing to this command or game."""
    spec = GAME_SPECS[terms.rules.variant]

    def has_effect(name: str, value: str) -> bool:
        if name == "numbers" and terms.numbering != value:
            return False
        if value == "nohints" and "level" in kinds:
            return False  # The bot always offers them.
        if name == "standard":
            return "clock" in kinds or has_effect("setup", value)
        return name in kinds and (name not in OPTIONS or name in spec.house_rules)

    return " ".join(spelt(word) for word in _split(words) if not has_effect(*_meaning(word)))


def rules_without_effect(terms: Terms, words: str) -> str:
    """Return the house rules that the game does not have, among words of any other kinds."""
    named = re.findall(r"([a-z][a-z_-]*)\s*=\s*(\w+)", tidy(words))
    rules = [f"{name}={value}" for name, value in named if name.replace("_", "-") in OPTIONS]
    return without_effect(terms, " ".join(rules))


def _asked(words: str, kinds: Collection[str]) -> dict[str, str]:
    asked: dict[str, str] = {}
    for word in _split(words):
        name, value = _meaning(word)
        if not name:
            raise UnknownWord(word, kinds)
        _ask(asked, name, value)
    return asked


def _ask(asked: dict[str, str], name: str, value: str) -> None:
    if asked.setdefault(name, value) != value:
        raise _either(spelt(asked[name]), spelt(value))


def _standard_means(asked: dict[str, str], rules: Rules) -> str:
    """Take `standard` for the setup beside another clock, or where it undoes another setup."""
    keeps_setup = "setup" not in asked and asked.get("game", rules.variant) == rules.variant
    undoes = keeps_setup and rules.setup != "standard"
    return "setup" if undoes or "clock" in asked or "pace" in asked else "clock"


def _split(words: str) -> list[str]:
    words = tidy(words)
    if _LEVEL.search(words) or _COACH.search(words):
        raise Refusal(_("Levels and the coach are for games against me: try /bot or /level."))
    for pattern, spelling in _SPELLINGS:
        words = re.sub(pattern, spelling, words)
    return [word for word in words.replace("|", ",").split() if word not in _FILLER]


def _either(one: str, other: str) -> Refusal:
    return Refusal(_("Choose one: {one} or {other}.").format(one=one[:40], other=other[:40]))


def _meaning(word: str) -> tuple[str, str]:
    name, _sign, value = word.partition("=")
    name = name.replace("_", "-")
    if value and name in _NAMES:
        return name, value
    if word in _SHORTHAND:
        return _SHORTHAND[word]
    if re.fullmatch(r"-?[0-9]+", word):
        return "length", word
    if re.fullmatch(r"[0-9]+(min|days?)", word):
        return "clock", word
    if "/" in word and ":" in word:
        return "setup", word
    return "", word


def _with_clock(terms: Terms, word: str) -> Terms:
    """Set one kind of clock, and take away the other."""
    if word in list(MatchClock):
        return replace(terms, clock=Terms().clock, match_clock=MatchClock(word))
    if word not in _CLOCKS:
        text = _("A turn has 1min to {n}min, 1day or 3days; or say blitz, standard or noclock.")
        raise Refusal(text.format(n=LIVE_MINUTES[-1]))
    return replace(terms, clock=_CLOCKS[word], match_clock=None)


def _theme(word: str) -> str:
    if word == "any":
        return ""
    if word not in THEMES:
        raise Refusal(_("The themes are {themes}.").format(themes=", ".join(map(spelt, THEMES))))
    return word


def _length(word: str) -> int:
    if word.lstrip("0") not in map(str, LENGTHS):
        raise Refusal(_("A match is played to between 1 and {n} points.").format(n=LENGTHS[-1]))
    return int(word)
