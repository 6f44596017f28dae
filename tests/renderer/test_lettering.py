import pytest

from renderer.lettering import fitted, letters, printable, wrapped


@pytest.mark.parametrize("name", ["Алёна", "Әлия", "Məmməd", "Nguyễn Đức", "Νίκος", "<b>&*_ №1"])
def test_what_the_font_has_is_kept(name):
    assert printable(name) == name


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Ann 🎲 李 Lee", "Ann Lee"),
        ("\u202eAnn\u200f\x00\ud800\ue000", "Ann"),
        ("Ann\n\tLee", "Ann Lee"),
        ("Але\u0308на", "Алёна"),
        ("Z" + "\u0336\u0353" * 50 + "ed", "Zed"),
        ("\U0001d4d0\U0001d4f7\U0001d4f7", "Ann"),
    ],
    ids=["unknown", "controls", "lines", "accent", "stack", "ornate"],
)
def test_the_rest_is_made_plain_or_left_out(text, kept):
    assert printable(text) == kept


def test_a_line_that_may_not_shrink_ends_in_an_ellipsis():
    short = letters("Alexa…", 44)
    assert fitted("Alexandra the Great", 44, short.width + 4, smallest=44) == short


def test_words_wrap_evenly_and_only_when_they_must():
    assert wrapped("Best streak", 34, 280) == [letters("Best streak", 34)]
    lines = wrapped("Strongest bot beaten", 34, 280)
    assert lines == [letters("Strongest", 34), letters("bot beaten", 34)]
