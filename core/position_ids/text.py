"""Read and write our own text, which can carry any game: `long 24:15/24:15 6-5 length=7`."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from core.dice import ROLLS, Roll
from core.errors import InvalidInput, either
from core.game import Game
from core.games import GAME_SPECS, TYPED_GAMES, Variant
from core.house_rules import CubeUse, Dice
from core.position import Seat
from core.position_ids.runs import counts_plain_rolls, is_partway
from core.position_ids.snapshot import MONEY, Snapshot, Stated
from core.rules import OPTIONS, Rules

_T = TypeVar("_T")

_FLAGS: dict[str, dict[str, Any]] = {
    "money": {"length": MONEY},
    "crawford": {"crawford": True},
    "jacoby": {"jacoby": True},
    "doubled": {"doubled": True},
    "inherited": {"inherited": True},
}
_OWNERS = {"me": True, "them": False, "none": None}
_TURNS = {seat.name.lower(): seat for seat in Seat}
_OF_THE_START = ("opening", "next-game", "setup")
"""These house rules say how a game begins, so they do not bear on a position."""

_STACK = r"(?:bar|[0-9]{1,2}) ?: ?[0-9]{1,2}"
BOARD = re.compile(rf"{_STACK}[ ,;]*/ ?{_STACK}", re.IGNORECASE)
"""This finds the middle of a board, and so tells one from other text."""
_SPACED_NAMES = {spec.name.lower(): game for game, spec in GAME_SPECS.items() if " " in spec.name}
_WORDS = "|".join([*_FLAGS, *_SPACED_NAMES, *TYPED_GAMES])
_TERM = re.compile(rf"(?<!\S)(?:([a-z_-]++) ?= ?(\S++)|({_WORDS})[,;]?(?!\S))")
_ROLL = re.compile(r"(?:\A|(?<![:/ ]) )([0-9] ?[-–—,x×]? ?[0-9])\Z")
_FIRST_A_ROLL = re.compile(r"[ ,]*([1-6][-–—]?[1-6])(?![^ ,.?!])")


def read_text(text: str, game: Variant, usual: Mapping[str, str]) -> Stated:
    """Read our text. The `game` and the `usual` house rules hold unless it names others."""
    board, roll, terms = _split(text)
    rules = Rules.preset(named_game(text) or game).with_options(usual)
    return _with_terms(Stated(rules=rules, position=rules.position(board)), roll, terms)


def named_game(text: str) -> Variant | None:
    """Return the first game that a text names among its words."""
    return next((TYPED_GAMES[name] for name, _ in _terms(text) if name in TYPED_GAMES), None)


def amended(stated: Stated, text: str) -> Stated:
    """Apply a roll and terms that follow another program's id. Other text changes nothing."""
    if _ROLL.sub("", _without_terms(text)):
        rolled = _FIRST_A_ROLL.match(text)
        return replace(stated, roll=Roll.parse(rolled[1])) if rolled else stated
    _nothing, roll, terms = _split(text)
    return _with_terms(stated, roll, terms)


def write_text(snapshot: Snapshot) -> str:
    """Write the game and the scoring always, so that no reader's defaults can change them."""
    game = snapshot.game
    words = [game.rules.variant, game.position, game.roll, *_run(game)]
    words += [*_stakes(snapshot), *_rules(snapshot)]
    if game.turn is not Seat.WHITE:
        words.append(f"turn={game.turn.name.lower()}")
    return " ".join(str(word) for word in words if word)


def _run(game: Game) -> Iterator[str]:
    """Say what is left of a run, or else when doubles will run. A double alone is a whole run."""
    if is_partway(run := game.roll):
        yield f"steps={run.steps}" + " inherited" * run.inherited
    elif counts_plain_rolls(game):
        yield f"plain={game.plain_rolls}"


def _stakes(snapshot: Snapshot) -> Iterator[str]:
    game, length, score, crawford, jacoby = snapshot
    if length > 1:
        yield f"length={length}"
    elif game.cube:
        yield "money"
    if any(score) and (length > 1 or game.cube):
        yield f"score={score[game.turn]}-{score[game.turn.other]}"
    if game.cube:
        yield f"cube={game.cube.value}"
        owns = None if game.cube.owner is None else game.cube.owner is game.turn
        if owns is not None or game.cube.value > 1:
            yield "owner=" + next(word for word, meant in _OWNERS.items() if meant is owns)
    elif length > 1 and not crawford:
        yield f"cube={CubeUse.OFF}"
    flags = {"crawford": crawford, "jacoby": jacoby, "doubled": game.doubled}
    yield from (word for word, holds in flags.items() if holds)


def _rules(snapshot: Snapshot) -> Iterator[str]:
    game = snapshot.game
    preset = Rules.preset(game.rules.variant).options
    for name, value in game.rules.options.items():
        cubeless_crawford = snapshot.crawford and value == CubeUse.OFF
        differs = cubeless_crawford if name == "cube" else value != preset[name]
        if name == "scoring" or (differs and name not in _OF_THE_START):
            yield f"{name}={value}"
    if any(game.named):
        sides = (game.named[game.turn], game.named[game.turn.other])
        yield "named=" + "/".join(",".join(f"{r.high}{r.low}" for r in side) for side in sides)


def _split(text: str) -> tuple[str, Roll | None, dict[str, str]]:
    """Take the terms and the roll out of a text, and return what is left first."""
    terms: dict[str, str] = {}
    for name, value in _terms(text):
        if terms.setdefault(name, value) != value:
            raise InvalidInput("{name} is given twice", name=name[:20])
    rest = _without_terms(text)
    if rolled := _ROLL.search(rest):
        return rest[: rolled.start()], Roll.parse(rolled[1]), terms
    return rest, None, terms


def _terms(text: str) -> Iterator[tuple[str, str]]:
    for key, value, word in _TERM.findall(" ".join(text.lower().split())):
        yield key.replace("_", "-") or _SPACED_NAMES.get(word, word), value.rstrip(",;")


def _without_terms(text: str) -> str:
    return " ".join(_TERM.sub(" ", " ".join(text.lower().split())).split())


def _read_terms(terms: Mapping[str, str], game: Variant) -> tuple[dict[str, Any], dict[str, str]]:
    """Return the fields of `Stated` that the terms give, and the house rules."""
    changes: dict[str, Any] = {}
    options = {}
    for name, value in terms.items():
        if name in _FLAGS and not value:
            changes |= _FLAGS[name]
        elif name in TYPED_GAMES:
            if TYPED_GAMES[name] is not game:
                raise InvalidInput("this position is not one of the game {game}", game=name)
        elif name in OPTIONS and not (name == "cube" and value.isdecimal()):
            options[name] = value
        elif name in _FIELDS:
            field, read = _FIELDS[name]
            changes[field] = read(value)
        else:
            known = ", ".join(dict.fromkeys([*_FIELDS, *OPTIONS]))
            raise InvalidInput(
                "{text!r} is not a term of a position: they are {known}",
                text=name[:20],
                known=known,
            )
    return changes, options


def _with_terms(stated: Stated, roll: Roll | None, terms: Mapping[str, str]) -> Stated:
    changes, options = _read_terms(terms, stated.rules.variant)
    if roll:
        changes["roll"] = roll
    if changes.get("cube", 1) > 1 and "owns_cube" not in changes:
        raise InvalidInput("a cube of 2 or more has an owner: add owner=me or owner=them")
    if "crawford" in changes:
        options.setdefault("cube", CubeUse.ON)
    if options.get("cube") == CubeUse.ON and changes.get("length", stated.length) == 1:
        changes["length"] = MONEY
    stated = replace(stated, rules=stated.rules.with_options(options), **changes)
    if any(stated.named) and stated.rules.dice is not Dice.NAMED:
        raise InvalidInput("named= lists the rolls used under dice=named")
    return stated


def _number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text):
        raise InvalidInput("{text!r} is not a number", text=text[:20])
    return int(text)


def _score(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{1,4})[-–—:]([0-9]{1,4})", text)):
        raise InvalidInput("the score has the player on turn first, like score=2-4")
    return int(found[1]), int(found[2])


def _named(text: str) -> tuple[tuple[Roll, ...], ...]:
    sides = [[Roll.parse(roll) for roll in side.split(",") if roll] for side in text.split("/")]
    if len(sides) != len(Seat) or any(len(set(side)) >= len(ROLLS) for side in sides):
        raise InvalidInput("the rolls that each side has used are written like named=65,44/21")
    return tuple(tuple(dict.fromkeys(side)) for side in sides)


def _one_of(name: str, choices: Mapping[str, _T]) -> Callable[[str], _T]:
    def read(text: str) -> _T:
        if text not in choices:
            raise InvalidInput(
                "{rule} is {known}, not {text!r}", rule=name, known=either(choices), text=text[:20]
            )
        return choices[text]

    return read


_FIELDS: dict[str, tuple[str, Callable[[str], object]]] = {
    "roll": ("roll", Roll.parse),
    "length": ("length", _number),
    "score": ("score", _score),
    "cube": ("cube", _number),
    "owner": ("owns_cube", _one_of("owner", _OWNERS)),
    "turn": ("turn", _one_of("turn", _TURNS)),
    "named": ("named", _named),
    "plain": ("plain", _number),
    "steps": ("steps", _number),
}
