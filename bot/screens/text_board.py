"""A picture in words."""

from renderer import Picture


def describe(picture: Picture) -> str:
    return type(picture).__name__
