"""Write a caption as Discord's markdown, in which everything shows as it was typed."""

import re
import unicodedata
from itertools import groupby
from typing import Literal, NamedTuple

from bot.adapters.discord.client import user_id
from bot.chat.text import Bold, Code, Link, Moment, Name, Span, Text

LIMIT = 2000

# Each match ends just before the character that needs a backslash.
_MARKUP = re.compile(
    r"""
      ^[^\S\n]*(?=[#>+-])           # a heading, a quote, small print or a bullet
    | ^[^\S\n]*\d+(?=[.)](?!\d))    # a numbered list, which Discord would number afresh
    | (?=[\\*_~`|<\[@])
    | (?=:\S)                       # a link or an emoji
    | (?=\.\w+/)                    # an invitation, which needs no scheme
    """,
    re.MULTILINE | re.VERBOSE,
)
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_OPENERS = {"LRI", "RLI", "FSI"}
_REORDERING = {"R", "AL", "AN", "RLE", "RLO", "LRE", "LRO", "PDF", "PDI", *_OPENERS}


class _StyledText(NamedTuple):
    style: Literal["plain", "bold", "code", "verbatim"]
    text: str


def markdown(text: Text) -> str:
    """Escape the text. If it then does not fit in a message, its end becomes an ellipsis."""
    # Markup can straddle two spans, so neighbours of one style are escaped together.
    runs = [
        _StyledText(style, "".join(run.text for run in neighbours))
        for style, neighbours in groupby(
            (r for r in map(_styled, text) if r.text), lambda r: r.style
        )
    ]
    content = "".join(map(_written, runs))
    while (excess := len(content.encode("utf-16-le", "replace")) // 2 - LIMIT) > 0:
        last = runs.pop()
        if last.style != "verbatim" and (kept := last.text[: -max(1, excess // 2)]):
            runs.append(_StyledText(last.style, kept))
        content = "".join(map(_written, runs)) + "…"
    return content


def pinged(text: Text) -> list[int]:
    users = (user_id(span.person) for span in text if isinstance(span, Name) and span.ping)
    return sorted({user for user in users if user})


def _styled(span: Span) -> _StyledText:
    match span:
        case Name(person, ping=True) if user := user_id(person):
            return _StyledText("verbatim", f"<@{user}>")
        case Name(person):
            return _StyledText("plain", _isolated(person.name))
        case Link(address):
            return _StyledText("verbatim", f"<{address}>")  # The brackets keep its preview away.
        case Moment(at):
            return _StyledText("verbatim", f"<t:{at}:F>")
        case Bold(text):
            return _StyledText("bold", text)
        case Code(text):
            # Nothing can be escaped between backticks.
            return _StyledText("plain" if "`" in text else "code", text)
        case _:
            return _StyledText("plain", span)


def _written(run: _StyledText) -> str:
    if run.style == "verbatim":
        return run.text
    core = run.text.strip()
    if run.style == "plain" or not core:
        return _escaped(run.text)
    before, _, after = run.text.partition(core)
    return before + (f"`{core}`" if run.style == "code" else f"**{_escaped(core)}**") + after


def _escaped(text: str) -> str:
    cuts = sorted({match.end() for match in _MARKUP.finditer(text)})
    return "\\".join(text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True))


def _isolated(name: str) -> str:
    """Keep a name's direction of writing from reordering the line around it."""
    if _REORDERING.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    depth = 0
    kept = []
    for character in name:
        if character == _END_ISOLATE:
            if not depth:
                continue  # It would end our isolate, not one of the name's own.
            depth -= 1
        elif unicodedata.bidirectional(character) in _OPENERS:
            depth += 1
        kept.append(character)
    return _ISOLATE + "".join(kept) + _END_ISOLATE * (depth + 1)
