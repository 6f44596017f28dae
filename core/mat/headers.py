"""Read a match file's headers, and read and write the players' names."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from core.actions import Forfeit, Resign, Verdict
from core.dice import Pledge
from core.games import GAME_SPECS, TYPED_GAMES
from core.mat.text import BadMatchFile, Line, blame
from core.position import Seat
from core.rules import SHORT, Rules

_T = TypeVar("_T")

SITE = "Nardy"
_VARIATIONS = {
    name: Rules.preset(variant).with_options({"setup": setup})
    for variant, spec in GAME_SPECS.items()
    for setup, name in spec.file_names.items()
}
_FEWER_CHECKERS = re.compile(r"hypergammon([12])")
_DEFAULT_RULES = SHORT
"""A file with no `Variation` header is backgammon, as the format was made for it."""
_HEADER = re.compile(
    r"[;#]? ?\[ ?(site|player [12]|variation|crawford|jacoby|rules|status|entries"
    r"|position|dice (?:hash|salt|seed))"
    r"(?! ?[a-z]) ?(?:[\"“](.*)[\"”] ?\]$)?",
    re.IGNORECASE,
)
_RATING = re.compile(
    r"(?<=\S)(?:, ?[0-9]{3,4}(?:\.[0-9]+)?(?:/[0-9]+)?| \([0-9]{3,4}(?:\.[0-9]+)?\))$"
)
_LONGEST_NAME = 128
_LABEL_BYTES = 31  # GNU Backgammon cuts a longer name, even inside a letter
_JOINERS = "\u200c\u200d"  # part of the spelling of Persian words and of emoji


class Status(NamedTuple):
    """This is why a match stops before its score decides it. With no reason, it is running."""

    forfeited: Seat | None = None
    between_games: bool = False
    stopped: bool = False  # it has ended with no result

    def __str__(self) -> str:
        if self.forfeited is None:
            return "Stopped" if self.stopped else "Running"
        return f"Player {self.forfeited + 1} forfeited" + " between games" * self.between_games


_STATUSES = {
    str(status).lower(): status
    for status in [
        Status(),
        Status(stopped=True),
        *(Status(seat, between) for seat in Seat for between in (False, True)),
    ]
}


class Headers(NamedTuple):
    rules: Rules
    names: tuple[str, str] = ("", "")
    site: str = ""
    crawford: bool = True
    jacoby: bool | None = None  # None if the file does not say
    status: Status | None = None
    entries: int | None = None
    pledge: Pledge | None = None
    position: Line | None = None


def variation(name: str, line: int | None = None) -> Rules:
    """Return the rules of a game by the name that match files give it, or that players type.

    Only letters and digits count: GNU Backgammon has both `HyperGammon (3)` and `Hypergammon3`.
    """
    known = {word: Rules.preset(game) for word, game in TYPED_GAMES.items()} | _VARIATIONS
    if rules := next((known[each] for each in known if _letters(each) == _letters(name)), None):
        return rules
    if fewer := _FEWER_CHECKERS.fullmatch(_letters(name)):
        raise BadMatchFile(
            "Nardy plays Hypergammon with 3 checkers a side, and this match has {count}",
            line,
            count=fewer[1],
        )
    raise _none_of("variation", name, _VARIATIONS, line)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def count_entries(actions: Iterable[object], results: int) -> int:
    """Count a match's entries, which tell a file that stops early from one that was cut."""
    return results + sum(not isinstance(action, Resign | Verdict | Forfeit) for action in actions)


def read_headers(lines: Iterable[Line]) -> Headers:
    """Read the known headers, passing over any other text among them."""
    found = _known(lines)

    def text(name: str) -> str:
        return found[name].text if name in found else ""

    line = found.get("variation")
    rules = variation(line.text, line.number) if line else _DEFAULT_RULES
    if line := found.get("rules"):
        with blame(line.number):
            rules = rules.with_options(dict(rule.partition("=")[::2] for rule in line.text.split()))
    status = _choice(found, "status", _STATUSES, None) if "entries" in found else None
    if status and not re.fullmatch(r"[0-9]{1,9}", text("entries")):
        raise BadMatchFile("the Entries header is a number", found["entries"].number)
    pledge = Pledge(text("dice hash").lower(), text("dice salt"), text("dice seed").lower())
    switch = {"on": True, "off": False}
    return Headers(
        rules,
        names=(text("player 1"), text("player 2")),
        site=text("site"),
        crawford=_choice(found, "crawford", switch, True),
        jacoby=_choice(found, "jacoby", switch, None),
        status=status,
        entries=int(text("entries")) if status else None,
        pledge=pledge if any(pledge) else None,
        position=found.get("position"),
    )


def _known(lines: Iterable[Line]) -> dict[str, Line]:
    found: dict[str, Line] = {}
    for number, text in lines:
        if header := _HEADER.match(" ".join(text.split())):
            name, value = header[1].lower(), header[2]
            if value is None:
                raise BadMatchFile(
                    'this header should read [{header} "…"]', number, header=name.title()
                )
            if found.setdefault(name, Line(number, value.strip())).text != value.strip():
                raise BadMatchFile(
                    "an earlier {header} header says otherwise", number, header=name.title()
                )
    return found


def _choice(found: Mapping[str, Line], name: str, values: Mapping[str, _T], default: _T) -> _T:
    if name not in found:
        return default
    number, text = found[name]
    if text.lower() not in values:
        raise _none_of(name, text, values, number)
    return values[text.lower()]


def _none_of(name: str, text: str, known: Iterable[str], line: int | None) -> BadMatchFile:
    return BadMatchFile(
        "{header} {text!r} is none of: {known}",
        line,
        header=name.title(),
        text=text[:30],
        known=", ".join(known),
    )


def full_name(name: str) -> str:
    """Clean a name for a header: one line, with no double quote and no hidden controls."""
    spaced = " ".join(name.replace('"', "'").split())
    shown = (
        letter
        for letter in spaced
        if letter in _JOINERS or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    return " ".join("".join(shown)[:_LONGEST_NAME].split()) or "Player"


def short_name(name: str) -> str:
    """Clean a name for the score line, where programs look for colons, ratings and `Game 2`."""
    plain = " ".join(re.sub(r"[:,;#]", " ", full_name(name)).split())
    plain = re.sub(r"(?i)(game) (?=[0-9])", r"\1_", plain)
    return plain.encode()[:_LABEL_BYTES].decode(errors="ignore").strip() or "Player"


def player_names(headers: tuple[str, str], scored: tuple[str, str]) -> tuple[str, str]:
    """Take the names from the score line, or from a header that has the same name in full."""
    white, black = (
        full if full and short_name(full).lower() in (short.lower(), bare.lower()) else bare
        for full, short, bare in zip(headers, scored, unrated(scored), strict=True)
    )
    return white, black


def unrated(names: tuple[str, str]) -> list[str]:
    """Drop the rating that some sites write after each name, as in `Ann,1712`."""
    return [_RATING.sub("", name) for name in names]
