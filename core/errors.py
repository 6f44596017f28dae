"""What the rules refuse. Each message is fit to show to a player."""

from collections.abc import Callable, Iterable


def mark(text: str) -> str:
    """Marks a text for the catalogue, where it is translated only later."""
    return text


class NardyError(ValueError):
    """Input that the rules cannot accept.

    Its text and its values are kept apart, so that it can be told in another language.
    """

    def __init__(self, text: str, /, **values: object) -> None:
        super().__init__(text)
        self.text = text
        self.values = values

    def __str__(self) -> str:
        return self.told(str)

    def told(self, translate: Callable[[str], str]) -> str:
        """A value may be another error, which is then told too."""
        values = {
            name: value.told(translate) if isinstance(value, NardyError) else value
            for name, value in self.values.items()
        }
        return translate(self.text).format(**values) if values else translate(self.text)


class InvalidInput(NardyError):
    """Text that is not a position, a roll, a play or a house rule."""


class IllegalPlay(NardyError):
    """A play or another action that breaks a rule."""


class AmbiguousPlay(NardyError):
    """A play that could mean two different things."""


def either(choices: Iterable[str]) -> NardyError | str:
    """`a or b or c`, as a value for an error."""
    first, *rest = choices
    return NardyError("{one} or {other}", one=first, other=either(rest)) if rest else first
