import re
import subprocess
import sys
from itertools import product

import pytest

from bot.base.language import _, speaking
from bot.engine.advice import CUBE_CHOICES, CubeAdvice
from bot.engine.reasons import Idea, Reason, reason_text
from core.notation import Notation

COUNTS = (0, 1, 2, 5)
PIPS = ("1 pip", "2 pips", "5 pips"), ("1 пипс", "2 пипса", "5 пипсов")
POINTS = ("1 point", "2 points", "5 points"), ("1 пункт", "2 пункта", "5 пунктов")
CHECKERS = ("1 checker", "2 checkers", "5 checkers")
ROLLS = ("1 бросок", "2 броска", "5 бросков")
# How each idea that counts something says 1, 2 and 5, in English and in Russian.
FORMS = {
    Idea.AIM: (
        ("1 free point", "2 free points", "5 free points"),
        ("1 свободный пункт", "2 свободных пункта", "5 свободных пунктов"),
    ),
    Idea.KEEP_MOVING: (("rolls plays", "rolls play", "rolls play"), ROLLS),
    Idea.SQUEEZE: (("1 of their", "2 of their", "5 of their"), ROLLS),
    Idea.SHOTS: (
        ("1 shot", "2 shots", "5 shots"),
        ("1 бьющий бросок", "2 бьющих броска", "5 бьющих бросков"),
    ),
    Idea.BLOTS: (("1 blot", "2 blots", "5 blots"), ("1 шашку", "2 шашки", "5 шашек")),
    Idea.BEAR_OFF: (CHECKERS, ("1 шашку", "2 шашки", "5 шашек")),
    **dict.fromkeys([Idea.HIT_TWO, Idea.BRING_HOME], (CHECKERS, ("1 шашка", "2 шашки", "5 шашек"))),
    **dict.fromkeys([Idea.STRAGGLER, Idea.SPREAD, Idea.ROW], POINTS),
    **dict.fromkeys([Idea.HIT, Idea.STAY_BACK, Idea.RACE, Idea.NO_WASTE], PIPS),
}


def told(language, *reason):
    with speaking(language):
        return reason_text(Reason(*reason), Notation())


@pytest.mark.parametrize("idea", Idea)
def test_every_form_of_a_reason_is_one_short_sentence_in_its_language(idea):
    places = [(24, 22, 20, 18)] if idea is Idea.HIT_TWO else [(24, 23), (2, 23)]
    for case in product(places, product((*COUNTS, 36), repeat=2), (False, True)):
        for language, foreign in (("en", "[а-яё{}]"), ("ru", "[a-z{}]")):
            text = told(language, idea, *case)
            assert not re.search(foreign, text, re.IGNORECASE)
            assert text.index(".") == len(text) - 1 < 110


@pytest.mark.parametrize("idea", FORMS)
def test_a_noun_agrees_with_its_number(idea):
    for language, forms in zip(("en", "ru"), FORMS[idea], strict=True):
        for count, words in zip(COUNTS[1:], forms, strict=True):
            for other, kept in product((0, 7), (False, True)):
                assert re.search(
                    rf"\b{words}\b", told(language, idea, (9, 8), (count, other), kept)
                )


@pytest.mark.parametrize(
    ("idea", "figures", "english", "russian"),
    [
        (Idea.SHOTS, (0, 5), "no shots instead of 5", "не оставляет сопернику бьющих бросков"),
        (Idea.BLOTS, (0, 2), "no blots to be hit", "не оставляет шашек под боем"),
        (Idea.BRING_HOME, (0, 1), "no checkers outside", "заводит в дом все шашки"),
        (Idea.AIM, (2, 0), "instead of none", "ни одного"),
        (Idea.KEEP_MOVING, (5, 0), "instead of none", "ни один"),
        (Idea.SQUEEZE, (5, 0), "instead of none", "играются все"),
        (Idea.BEAR_OFF, (1, 0), "instead of none", "ни одной"),
    ],
)
def test_nought_is_said_in_words(idea, figures, english, russian):
    assert english in told("en", idea, (), figures)
    assert russian in told("ru", idea, (), figures)


def test_a_point_that_was_held_already_is_kept_and_not_made():
    assert "занимает пункт 5" in told("ru", Idea.HOME_BOARD, (5,))
    assert "удерживает пункт 5" in told("ru", Idea.HOME_BOARD, (5,), (), True)


def test_several_points_are_listed():
    assert "пунктах 9, 5 и 4," in told("ru", Idea.HIT_TWO, (9, 5, 4), (3,))


@pytest.mark.parametrize("choice", CUBE_CHOICES)
def test_cube_advice_is_given_in_russian(choice):
    advice = CubeAdvice(choice, 0.1, 0.724)
    with speaking("ru"):
        assert "72,4%" in advice.reason
        texts = advice.reason, advice._replace(too_good=True).reason, _(CUBE_CHOICES[choice])
    assert not re.search("[a-z]", "".join(texts))


def test_an_engine_process_does_not_load_babel():
    check = "import sys, bot.engine.review; sys.exit('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
