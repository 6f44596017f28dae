"""List the games. A new game is a file in this package, a `Variant` and an entry below."""

from enum import StrEnum

from core.games import fevga, gulbara, hyper, khachapuri, long, short
from core.games.spec import GameSpec


class Variant(StrEnum):
    """This identifies a game, by the word that is typed and stored."""

    LONG = "long"
    SHORT = "short"
    KHACHAPURI = "khachapuri"
    GULBARA = "gulbara"
    FEVGA = "fevga"
    HYPER = "hyper"


GAME_SPECS: dict[Variant, GameSpec] = {
    Variant.LONG: long.SPEC,
    Variant.SHORT: short.SPEC,
    Variant.KHACHAPURI: khachapuri.SPEC,
    Variant.GULBARA: gulbara.SPEC,
    Variant.FEVGA: fevga.SPEC,
    Variant.HYPER: hyper.SPEC,
}

TYPED_GAMES = {
    word: variant for variant, spec in GAME_SPECS.items() for word in (variant.value, *spec.aliases)
}
"""This maps each typed word to the game that it names."""


def game_for_setup(setup: str, preferred: Variant) -> Variant:
    """Return the game that a named setup belongs to: `preferred`, unless only another has it."""
    owners = (game for game in (preferred, *Variant) if setup in GAME_SPECS[game].setups)
    return next(owners, preferred)
