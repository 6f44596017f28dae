"""Sprites kept by theme."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from renderer.theme import THEMES, Theme

_Keys = ParamSpec("_Keys")
_Sprite = TypeVar("_Sprite")
_Maker = Callable[Concatenate[Theme, _Keys], _Sprite]


def per_theme(limit: int) -> Callable[[_Maker[_Keys, _Sprite]], _Maker[_Keys, _Sprite]]:
    """A cache for each theme in use, so that one theme never pushes out another's sprites."""

    def decorate(make: _Maker[_Keys, _Sprite]) -> _Maker[_Keys, _Sprite]:
        @lru_cache(maxsize=len(THEMES))
        def maker(theme: Theme) -> Callable[_Keys, _Sprite]:
            return cast("Callable[_Keys, _Sprite]", lru_cache(limit)(partial(make, theme)))

        @wraps(make)
        def kept(theme: Theme, /, *keys: _Keys.args, **named: _Keys.kwargs) -> _Sprite:
            return maker(theme)(*keys, **named)

        return kept

    return decorate
