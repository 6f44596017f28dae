"""What the lessons claim, checked against the rules and the engine."""

import re
from dataclasses import replace

import pytest

from bot.base.language import _, speaking
from bot.engine import judge
from bot.engine.advice import on_answering, on_doubling
from bot.engine.reasons import Idea
from bot.engine.situation import Situation
from bot.features.learn import course
from bot.features.learn.lesson import BestPlay, Goal, Question
from bot.features.learn.lessons import LESSONS
from bot.tables import picker
from bot.tables.dealer import turn_of
from core import IllegalPlay, Roll, Seat
from core.actions import CubeAction, Move
from core.dice import ROLLS, Run
from core.position import BAR, HEAD, OFF

MARGIN = 0.05
BY_KEY = {lesson.key: lesson for lesson in LESSONS}
GOALS = {
    "moving": lambda lesson, left: left.mine[HEAD - 3 - 8],
    "closed-points": lambda lesson, left: not leaves_the_head(lesson, left, 6),
    "doubles-rule": lambda lesson, left: (
        sum(left.mine[HEAD - 4 :]) == 11 and not sum(left.mine[:15])
    ),
    "fence": lambda lesson, left: not any(leaves_the_head(lesson, left, d) for d in range(1, 7)),
    "bearing-off": lambda lesson, left: left.mine[OFF],
    "hitting": lambda lesson, left: left.theirs[BAR],
    "free-head": lambda lesson, left: left.mine[HEAD] == 2,
    "first-checker": lambda lesson, left: left.mine[HEAD] == 13,
}


def leaves_the_head(lesson, left, die):
    plays = lesson.rules.plays(left.swapped(), Roll(die, die))
    return any(step.start == HEAD for play in plays for step in play.steps)


def having(kind):
    found = [lesson for lesson in LESSONS if isinstance(lesson.task, kind)]
    return pytest.mark.parametrize("lesson", found, ids=lambda lesson: lesson.key)


def right_label(key):
    (label,) = (choice.label for choice in BY_KEY[key].task.choices if choice.right)
    return label


def is_legal(lesson, play):
    try:
        return turn_of(lesson.game).is_whole(lesson.read(play))
    except IllegalPlay:
        return False


def test_every_idea_of_the_coach_has_one_lesson():
    taught = [lesson.task.idea for lesson in LESSONS if isinstance(lesson.task, BestPlay)]
    assert sorted(taught) == sorted(Idea)


def test_every_lesson_has_its_own_key_and_a_position_that_can_stand():
    assert len(BY_KEY) == len(LESSONS)
    for lesson in LESSONS:
        lesson.rules.check(lesson.game.position)


@having(BestPlay)
def test_the_engine_confirms_the_answer_and_the_coach_gives_the_lessons_reason(lesson):
    tempting = lesson.read(lesson.task.tempting)
    best, *others = judge.plays(Situation(lesson.game), 2, keep=tempting.position)
    assert best.play.position == lesson.answer.position
    assert best.equity - others[0].equity >= MARGIN
    # Without `keep`, which would judge it more deeply than the plays that it is ranked among.
    rivals = judge.plays(Situation(lesson.game), 2)[1:4]
    assert tempting.position in [rival.play.position for rival in rivals]
    assert course.reason_against(lesson, tempting).idea is lesson.task.idea
    assert len(others) < picker.MOST_PLAYS, "the answer takes one tap"


@having(Goal)
def test_only_the_answer_reaches_a_goal_and_every_reason_is_given_to_some_miss(lesson):
    plays, task = turn_of(lesson.game).plays, lesson.task
    reaching = [play.position for play in plays if GOALS[lesson.key](lesson, play.position)]
    assert reaching == [lesson.answer.position]
    told = {
        course._why_wrong(lesson, task, play) for play in plays if play.position not in reaching
    }
    assert told == {*task.misses.values(), task.otherwise}


@having(Question)
def test_a_question_has_one_right_answer(lesson):
    assert sum(choice.right for choice in lesson.task.choices) == 1


def test_the_rules_agree_with_the_questions_on_rules():
    head, fence, result, bar = map(BY_KEY.get, ("head-rule", "early-fence", "results", "bar"))
    assert [is_legal(head, one.label) for one in head.task.choices] == [
        one.right for one in head.task.choices
    ]
    with pytest.raises(IllegalPlay, match=r"[Ss]ix points in a row"):
        fence.read("1→6 8→10")
    assert right_label("early-fence").startswith("No")
    assert str(result.game.apply(Move.of(result.answer)).result.points) == right_label("results")
    assert {f"On {play.steps[0].end}" for play in turn_of(bar.game).plays} == {right_label("bar")}


def test_the_rules_agree_with_the_questions_on_the_further_games():
    run, stuck, quarter, three = map(
        BY_KEY.get, ("running-double", "leftover", "full-quarter", "three-checkers")
    )
    for lesson in (run, stuck):
        fifth_roll = replace(lesson.game, roll=None, turns_played=8)
        assert fifth_roll.apply(Roll.parse(lesson.roll)).roll == lesson.run
    assert str(run.run.steps) == right_label("running-double")
    assert is_legal(run, run.play)
    passed = stuck.game.apply(Move())
    assert (passed.turn, passed.roll) == (Seat.BLACK, Run.of(8, inherited=True))
    assert right_label("leftover").startswith("Black")
    for choice in quarter.task.choices:
        if choice.right:
            assert quarter.read(choice.label).position == quarter.answer.position
            assert is_legal(quarter, choice.label)
        else:
            with pytest.raises(IllegalPlay, match="starting quarter"):
                quarter.read(choice.label)
    result = three.game.apply(Move.of(three.answer)).result
    assert str(result.points) == right_label("three-checkers")


@pytest.mark.parametrize(
    ("key", "advise", "action", "winning_rolls"),
    [
        ("doubling", on_doubling, CubeAction.DOUBLE, 25),
        ("taking", on_answering, CubeAction.TAKE, 23),
    ],
)
def test_the_engine_confirms_the_cube_lessons(key, advise, action, winning_rolls):
    game = BY_KEY[key].game
    advice = advise(judge.cube(Situation(game), 2))
    assert advice.best is action
    assert advice.margin >= MARGIN
    assert right_label(key).lower().startswith(action.value)
    assert winning_rolls == sum(
        1 if roll.is_double else 2
        for roll in ROLLS
        if any(play.position.mine[OFF] == 15 for play in game.rules.plays(game.position, roll))
    )


def test_the_russian_names_the_same_points():
    def points(text):
        """Dice are words in Russian, so only the numbers above six can be compared."""
        return {number for number in re.findall(r"\d+", text) if int(number) > 6}

    for lesson in LESSONS:
        task = lesson.task
        texts = [lesson.title, lesson.teaching, task.text]
        if isinstance(task, Goal):
            texts += [task.praise, task.otherwise, *task.misses.values()]
        if isinstance(task, Question):
            texts += [choice.reason for choice in task.choices]
        with speaking("ru"):
            for text in texts:
                assert _(text) != text
                assert points(_(text)) == points(text), text
