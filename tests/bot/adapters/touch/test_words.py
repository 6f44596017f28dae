"""The page throws on a word that it was not given."""

import re
from typing import get_args

import pytest

from bot.adapters.touch.access import Reason
from bot.adapters.touch.assets import STATIC
from bot.adapters.touch.words import words
from bot.base.language import LANGUAGES, speaking
from renderer import Look

SOURCE = "\n".join(file.read_text("utf-8") for name, file in STATIC.items() if name.endswith(".js"))


def names_said():
    """Find the names written in each call, such as both of `say(seat ? "black" : "white")`."""
    for argument in re.findall(r"\bsay\(([^,()]+)", SOURCE):
        yield from re.findall(r'"(\w+)"', argument)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_name_that_the_page_says_has_a_text(language):
    with speaking(language):
        texts = words()
    said = set(names_said())
    assert {"undo", "done", "black", "white"} <= said
    # The page also says these, by names that the server sends.
    assert [name for name in {*said, *get_args(Reason), *Look} if not texts.get(name)] == []


def test_every_field_of_a_text_is_given_a_value():
    calls = re.findall(r'\bsay\("(\w+)"(?:, \{(.*)\}|\))', SOURCE)
    assert len(calls) > 10
    for name, values in calls:
        assert set(re.findall(r"\{(\w+)\}", words()[name])) <= set(re.findall(r"\w+", values)), name
