"""The headers of a match file: the players, the rules, and how an undecided match stands."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import NamedTuple, TypeVar

from core.actions import Action, Forfeit, Resign, Verdict
from core.house_rules import Variant
from core.mat.names import whole
from core.mat.text import BadMatchFile, Line, at_line
from core.position import Seat
from core.rules import LONG, OPTIONS, SHORT, Rules

_T = TypeVar("_T")

SITE = "Nardy"
_VARIATIONS = {
    "backgammon": SHORT,
    "nackgammon": SHORT.with_options({"setup": "nack"}),
    "long nardy": LONG,
}
_HEADER = re.compile(
    r"[;#]? ?\[ ?(site|player [12]|variation|crawford|jacoby|rules|status|entries)"
    r"(?! ?[a-z]) ?(?:[\"“](.*)[\"”] ?\]$)?",
    re.IGNORECASE,
)


class Status(NamedTuple):
    """Why a match stops before its score decides it. With nobody forfeited, it is running."""

    forfeited: Seat | None = None
    between_games: bool = False

    def __str__(self) -> str:
        if self.forfeited is None:
            return "Running"
        return f"Player {self.forfeited + 1} forfeited" + " between games" * self.between_games


_STATUSES = {
    str(status).lower(): status
    for status in [Status(), *(Status(seat, between) for seat in Seat for between in (False, True))]
}


class Headers(NamedTuple):
    rules: Rules
    names: tuple[str, str]
    site: str
    crawford: bool
    jacoby: bool
    status: Status | None
    entries: int | None


def count_entries(actions: Iterable[Action], results: int) -> int:
    """The size of a match, by which a file that stops early is told from one that was cut."""
    return results + sum(not isinstance(action, Resign | Verdict | Forfeit) for action in actions)


def write_headers(
    rules: Rules, names: tuple[str, str], day: date, status: Status | None, entries: int
) -> Iterator[str]:
    short = "NackGammon" if rules.setup == "nack" else "Backgammon"
    headers = {
        "Site": SITE,
        "Player 1": whole(names[Seat.WHITE]),
        "Player 2": whole(names[Seat.BLACK]),
        "EventDate": f"{day:%Y.%m.%d}",
        "Variation": "Long nardy" if rules.variant is Variant.LONG else short,
        "Crawford": "On",
        "Rules": " ".join(f"{name}={value}" for name, value in _options(rules).items()),
    }
    if status:
        headers |= {"Status": str(status), "Entries": str(entries)}
    return (f'; [{name} "{value}"]' for name, value in headers.items())


def read_headers(lines: Iterable[Line]) -> Headers:
    """Any other text among them is passed over."""
    found = _known(lines)

    def text(name: str) -> str:
        return found[name].text if name in found else ""

    rules = _choice(found, "variation", _VARIATIONS, SHORT)
    if line := found.get("rules"):
        with at_line(line.number):
            rules = rules.with_options(dict(rule.partition("=")[::2] for rule in line.text.split()))
    status = _choice(found, "status", _STATUSES, None) if "entries" in found else None
    if status and not re.fullmatch(r"[0-9]{1,9}", text("entries")):
        raise BadMatchFile("the Entries header is a number", found["entries"].number)
    switch = {"on": True, "off": False}
    return Headers(
        rules,
        names=(text("player 1"), text("player 2")),
        site=text("site"),
        crawford=_choice(found, "crawford", switch, True),
        jacoby=_choice(found, "jacoby", switch, True),
        status=status,
        entries=int(text("entries")) if status else None,
    )


def _options(rules: Rules) -> dict[str, str]:
    """Those that matter to the game, and any other that a reader would not assume."""
    assumed = Rules.preset(rules.variant)
    fields = {name: name.replace("-", "_") for name in OPTIONS}
    return rules.options | {
        name: getattr(rules, field)
        for name, field in fields.items()
        if getattr(rules, field) != getattr(assumed, field)
    }


def _known(lines: Iterable[Line]) -> dict[str, Line]:
    found: dict[str, Line] = {}
    for number, text in lines:
        if header := _HEADER.match(" ".join(text.split())):
            name, value = header[1].lower(), header[2]
            if value is None:
                raise BadMatchFile(f'this header should read [{name.title()} "…"]', number)
            if found.setdefault(name, Line(number, value.strip())).text != value.strip():
                raise BadMatchFile(f"an earlier {name.title()} header says otherwise", number)
    return found


def _choice(found: Mapping[str, Line], name: str, values: Mapping[str, _T], default: _T) -> _T:
    if name not in found:
        return default
    number, text = found[name]
    if text.lower() not in values:
        known = ", ".join(values)
        raise BadMatchFile(f"{name.title()} {text[:30]!r} is none of: {known}", number)
    return values[text.lower()]
