import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.adapters.discord.markdown import LIMIT, markdown, pinged
from bot.chat.intents import Person
from bot.chat.text import Bold, Code, Name

ESCAPE = re.compile(r"\\([^0-9A-Za-z\s])")


def named(name, ping=False):
    return Name(Person("discord:7", name), ping)


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Ann", "Ann"),
        ("Анна-Мария Jr.", "Анна-Мария Jr."),
        ("<Ann", r"\<Ann"),
        ("@everyone", r"\@everyone"),
        ("`x`", r"\`x\`"),
        ("*_[", r"\*\_\["),
        ("<@123>", r"\<\@123>"),
        (":smile:", r"\:smile:"),
        ("# big", r"\# big"),
        ("-# small", r"\-# small"),
        (" > quoted", r" \> quoted"),
        ("||a||~~b~~", r"\|\|a\|\|\~\~b\~\~"),
        ("back\\", "back\\\\"),
        ("https://a.example", r"https\://a.example"),
        ("discord.gg/abc", r"discord\.gg/abc"),
    ],
)
def test_a_name_shows_as_typed(name, written):
    assert markdown((named(name),)) == written


def test_hits_and_numbered_lines_are_not_markup():
    text = ("13/7* 8/7*\n", "2", ". ", named("Ann"), " 1512.5\n- 3")
    assert markdown(text) == "13/7\\* 8/7\\*\n2\\. Ann 1512.5\n\\- 3"


def test_markup_cannot_be_put_together_from_two_spans():
    assert markdown((named(":"), "smile", ": ", named("https:"), "//a")) == r"\:smile: https\://a"


def test_bold_and_code_hug_their_words():
    text = (Bold(" a*"), Bold("b "), Bold(""), Code("13/7*"), " ", Code("`"), Bold(" "))
    assert markdown(text) == r" **a\*b** `13/7*` \` "


@pytest.mark.parametrize(
    ("name", "inside"),
    [
        ("שרה", "שרה"),
        ("\u202eAnn", "\u202eAnn"),
        ("Ann\u200f", "Ann\u200f"),
        ("\u2069\u202eAnn", "\u202eAnn"),
        ("\u2067Ann", "\u2067Ann\u2069"),
    ],
)
def test_a_right_to_left_name_does_not_reorder_its_line(name, inside):
    assert markdown((named(name), " 6-2")) == f"\u2068{inside}\u2069 6-2"


def test_only_someone_on_discord_can_be_pinged():
    text = (named("Ann", ping=True), " v ", Name(Person("bot:7", "Nardy"), ping=True))
    assert markdown(text) == "<@7> v Nardy"
    assert pinged(text) == [7]


@given(st.lists(st.text("\\*_~`|<>[]()@#:/.-+ \n1a", max_size=8), max_size=4))
def test_any_text_reads_back_as_typed_with_no_markup_left(spans):
    content = markdown(tuple(spans))
    assert ESCAPE.sub(r"\1", content) == "".join(spans)
    assert not re.search(r"[\\*_~`|<\[@]|:\S|^ *([#>-]|\d+\. )", ESCAPE.sub("x", content), re.M)


def test_a_caption_that_just_fits_is_whole():
    assert markdown(("a" * LIMIT,)) == "a" * LIMIT


@pytest.mark.parametrize(("span", "ending"), [("*" * 2000, r"\*…"), (Bold("_" * 1999), r"\_**…")])
def test_escaping_never_overflows_a_message(span, ending):
    content = markdown((span,))
    assert LIMIT - 4 <= len(content) <= LIMIT
    assert content.endswith(ending)
