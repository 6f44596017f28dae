"""Define the errors that the rules raise. Each message is fit to show to a player."""

from collections.abc import Callable, Iterable


def mark(text: str) -> str:
    """Mark a text for the catalogue, to be translated later."""
    return text


class NardyError(ValueError):
    """This reports input that the rules cannot accept.

    Its text and its values are kept apart, so that it can be told in another language.
    """

    def __init__(self, text: str, /, **values: object) -> None:
        super().__init__(text)
        self.text = text
        self.values = values

    def __str__(self) -> str:
        return self.told(str)

    def told(self, translate: Callable[[str], str]) -> str:
        """Return the translated message. A value that is itself an error is translated too."""
        values = {
            name: value.told(translate) if isinstance(value, NardyError) else value
            for name, value in self.values.items()
        }
        return translate(self.text).format(**values) if values else translate(self.text)


class InvalidInput(NardyError):
    """This reports text that is not a position, a roll, a play or a house rule."""


class IllegalPlay(NardyError):
    """This reports a play or another action that breaks a rule."""


class AmbiguousPlay(NardyError):
    """This reports a play that could mean two different things."""


def either(choices: Iterable[str]) -> NardyError | str:
    """Join choices as `a or b or c`, in a form that an error can translate."""
    first, *rest = choices
    return NardyError("{one} or {other}", one=first, other=either(rest)) if rest else first
