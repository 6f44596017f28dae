"""Hold formatted text as spans, so that what users wrote is never read as markup."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from string import Formatter

from bot.chat.intents import Person

_TAGGED = re.compile(r"<(b|code)>(.*?)</\1>", re.DOTALL)
SHORT_NAME = 24
"""A name is cut to this length wherever it shares a line with other words."""


@dataclass(frozen=True, slots=True)
class Bold:
    text: str


@dataclass(frozen=True, slots=True)
class Code:
    """This is something to type, or a figure to copy."""

    text: str


@dataclass(frozen=True, slots=True)
class Name:
    """This is a person's name as they typed it. It notifies them only with `ping`."""

    person: Person
    ping: bool = False


@dataclass(frozen=True, slots=True)
class Link:
    """This is an address of our own making, which is shown in full."""

    text: str


@dataclass(frozen=True, slots=True)
class Moment:
    """This is a date and time, which each reader sees in their own zone."""

    at: int
    text: str
    """This is shown by an app that cannot do that, so it names its zone."""


Span = str | Bold | Code | Name | Link | Moment
Text = tuple[Span, ...]
"""No span is markup: an adapter escapes all of them."""


def phrase(template: str, **values: object) -> Text:
    """Make spans of a catalogue text with `<b>` and `<code>` parts, and fill in its `{values}`.

    The template is split first, so nothing in a value is ever read as markup.
    """
    spans: list[Span] = []
    plain, *rest = _TAGGED.split(template)
    spans += _filled(plain, values)
    for tag, inside, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        spans.append((Bold if tag == "b" else Code)(inside.format(**values)))
        spans += _filled(after, values)
    return tuple(spans)


def _filled(template: str, values: dict[str, object]) -> Iterator[Span]:
    for words, field, shape, _conversion in Formatter().parse(template):
        if words:
            yield words
        if field is None:
            continue
        value = values[field]
        if isinstance(value, tuple):
            yield from value
        else:
            yield (
                value
                if isinstance(value, Bold | Code | Name | Link | Moment)
                else format(value, shape or "")
            )


def name(person: Person, longest: int = 64, *, ping: bool = False) -> Name:
    return Name(replace(person, name=clipped(person.name, longest)), ping)


def clipped(text: str, longest: int) -> str:
    """Cut text to one line of `longest` UTF-16 units, which is how the platforms measure."""
    text = " ".join(text.split()) or "?"
    units = text.encode("utf-16-le", "replace")
    if len(units) <= 2 * longest:
        return text
    return units[: 2 * longest - 2].decode("utf-16-le", "ignore") + "…"


def first_words(text: str, longest: int) -> str:
    """Shorten a name by whole words, and cut into one only if the first is too long."""
    first, *rest = text[: 4 * longest].split() or [""]
    while rest and len(" ".join([first, *rest])) > longest:
        rest.pop()
    return clipped(" ".join([first, *rest]), longest)


def lines(parts: Iterable[Text | str]) -> Text:
    spans: list[Span] = []
    for line in parts:
        spans += ["\n", line] if isinstance(line, str) else ["\n", *line]
    return tuple(spans[1:])


def listed(parts: Iterable[Span]) -> Text:
    """Put commas between spans."""
    return tuple(span for part in parts for span in (", ", part))[1:]


def length(text: Text) -> int:
    """Measure text in UTF-16 units, as the platforms do."""
    words = (
        span if isinstance(span, str) else span.person.name if isinstance(span, Name) else span.text
        for span in text
    )
    return len("".join(words).encode("utf-16-le", "replace")) // 2
