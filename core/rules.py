"""Combine a game with its house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import Any, Self

from core.dice import ROLLS, Roll
from core.errors import IllegalPlay, InvalidInput, either
from core.games import GAME_SPECS, Variant
from core.games.spec import GameSpec
from core.house_rules import (
    CubeUse,
    Dice,
    Fence,
    FenceInPassing,
    Leftover,
    NextGame,
    Opening,
    RunsFrom,
    Scoring,
)
from core.notation import Notation, read
from core.position import BAR, HEAD, OFF, Position, parse_position
from core.scoring import Win
from core.turn import Play, Turn

OPTIONS: dict[str, type[StrEnum]] = {
    "opening": Opening,
    "next-game": NextGame,
    "fence": Fence,
    "fence-in-passing": FenceInPassing,
    "run": RunsFrom,
    "leftover": Leftover,
    "scoring": Scoring,
    "cube": CubeUse,
    "dice": Dice,
}
"""These house rules have a fixed list of values. The other one is `setup`."""

PRESETS = {
    "traditional": {
        "opening": "reroll",
        "next-game": "winner",
        "fence": "ahead",
        "fence-in-passing": "yes",
        "scoring": "traditional",
    },
    "tournament": {
        "opening": "play",
        "next-game": "throw",
        "fence": "ahead",
        "fence-in-passing": "no",
        "scoring": "tournament",
    },
}


@dataclass(frozen=True, slots=True)
class Rules:
    variant: Variant = Variant.LONG
    opening: Opening = Opening.REROLL
    next_game: NextGame = NextGame.WINNER
    fence: Fence = Fence.AHEAD
    fence_in_passing: FenceInPassing = FenceInPassing.YES
    scoring: Scoring = Scoring.TRADITIONAL
    cube: CubeUse = CubeUse.OFF
    dice: Dice = Dice.ROLLED
    setup: str = "standard"  # one of `setups`, or a position with White's side first
    run: RunsFrom = RunsFrom.FOURTH
    leftover: Leftover = Leftover.PASSED

    def __post_init__(self) -> None:
        if "scoring" not in self._spec.house_rules:
            object.__setattr__(self, "scoring", Scoring.TOURNAMENT)

    @classmethod
    def preset(cls, variant: Variant, name: str | None = None) -> Self:
        """Return a game's rules under the named preset, or under its default one."""
        presets = GAME_SPECS[variant].presets
        name = name or next(iter(presets))
        if name not in presets:
            raise InvalidInput("the presets are traditional and tournament")
        return cls(variant).with_options({**PRESETS[name], **presets[name]})

    def with_options(self, options: Mapping[str, str]) -> Self:
        """Return these rules with some changed by name, such as `{"fence": "home"}`."""
        changes: dict[str, Any] = {}
        for typed, value in options.items():
            name, value = typed.strip().lower().replace("_", "-"), value.strip().lower()
            if name == "setup":
                named = value in self.setups or "/" not in value
                changes[name] = value if named else str(self.position(value))
            elif name not in OPTIONS:
                known = ", ".join([*OPTIONS, "setup"])
                raise InvalidInput(
                    "{text!r} is not a house rule: they are {known}", text=name[:20], known=known
                )
            elif value not in list(OPTIONS[name]):
                raise InvalidInput(
                    "{rule} is {known}, not {text!r}",
                    rule=name,
                    known=either(OPTIONS[name]),
                    text=value[:20],
                )
            else:
                changes[name.replace("-", "_")] = OPTIONS[name](value)
        rules = replace(self, **changes)
        rules._check_setup()
        return rules

    @property
    def options(self) -> dict[str, str]:
        """Return the house rules that matter to this game, as `with_options` takes them."""
        return {
            name: str(getattr(self, name.replace("-", "_")))
            for name in [*OPTIONS, "setup"]
            if name in self._spec.house_rules
        }

    @property
    def setups(self) -> Mapping[str, str]:
        return self._spec.setups

    @property
    def start(self) -> Position:
        """Return the first position of a game, with White's side first."""
        if self.setup in self.setups:
            return _named_setup(self.setups[self.setup], self._spec.checkers)
        return self.position(self.setup)

    def position(self, text: str) -> Position:
        """Read a position as `Position.parse` does, with this game's number of checkers."""
        return parse_position(text, self._spec.checkers)

    def check(self, position: Position) -> Position:
        """Refuse a position that cannot stand on this game's board."""
        if not self._spec.hits and (position.mine[BAR] or position.theirs[BAR]):
            raise InvalidInput("this game has no bar")
        across = self._spec.across
        for point in range(1, HEAD + 1):
            if position.mine[point] and position.theirs[across(point)]:
                raise InvalidInput(
                    "both sides stand on one point: the first's {first} is the second's {second}",
                    first=point,
                    second=across(point),
                )
        if self._spec.checkers in (position.mine[OFF], position.theirs[OFF]):
            raise InvalidInput("the game is over: one side has borne off every checker")
        return position

    def check_playable(self, position: Position) -> None:
        """Refuse a position from which no game can be played to its end by these rules."""
        views = (self.check(position), position.swapped())
        for view in views:
            if fault := self._spec.referee(self, view, ROLLS[0]).fault_at_end(view):
                raise InvalidInput(
                    "that position breaks a rule: {reason}", reason=IllegalPlay(fault)
                )
        if not any(self.plays(view, roll) for view in views for roll in ROLLS):
            raise InvalidInput("neither side can move in that position, so the game cannot end")

    def turn(self, position: Position, roll: Roll) -> Turn:
        spec = self._spec
        return Turn(spec, spec.referee(self, position, roll), position, roll)

    def plays(self, position: Position, roll: Roll) -> list[Play]:
        """List one legal play for each position that the roll can reach. A lost turn has none."""
        return self.turn(position, roll).plays

    def play(self, position: Position, roll: Roll, text: str) -> Position:
        """Return the position after a play such as `24/18 13/11`, with the mover still first."""
        turn = self.turn(position, roll)
        return turn.require_whole(read(turn, text, Notation())).position

    def in_contact(self, position: Position) -> bool:
        """Return whether one side can still get in the other's way."""
        return self._spec.in_contact(position)

    def points(self, win: Win) -> int:
        return win.points(self.variant, self.scoring)

    @property
    def _spec(self) -> GameSpec:
        return GAME_SPECS[self.variant]

    def _check_setup(self) -> None:
        if self.setup in self.setups:
            return
        if "/" not in self.setup:
            raise InvalidInput(
                "this game's setup is {known} or a position like 6:5,5:5/6:5,5:5, not {text!r}",
                known=", ".join(self.setups),
                text=self.setup[:20],
            )
        self.check_playable(self.start)


_named_setup = cache(parse_position)

LONG = Rules.preset(Variant.LONG)
SHORT = Rules.preset(Variant.SHORT)
