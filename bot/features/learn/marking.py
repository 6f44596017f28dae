"""Why a learner's play is right or wrong, without the engine."""

from bot.base.language import _
from bot.engine.clues import explain
from bot.engine.reasons import Reason
from bot.engine.sentences import reason_text
from bot.features.learn.lesson import BestPlay, Goal, Lesson
from bot.tables.picker import label
from core import Play
from core.position import HEAD


def why_right(lesson: Lesson, task: Goal | BestPlay) -> str:
    if isinstance(task, Goal):
        return _(task.praise)
    tempting = lesson.read(task.tempting)
    reason = reason_against(lesson, tempting)
    assert reason, "a lesson's tempting play is one that the coach has a reason against"
    return _("That is better than {other}. {reason}").format(
        other=label(tempting.steps, lesson.notation), reason=reason_text(reason, lesson.notation)
    )


def why_wrong(lesson: Lesson, task: Goal | BestPlay, play: Play) -> str:
    if isinstance(task, Goal):
        mine = play.position.mine
        held = {lesson.notation.name(point) for point in range(1, HEAD + 1) if mine[point]}
        found = (text for point, text in task.misses.items() if str(point) in held)
        return _(next(found, task.otherwise))
    if reason := reason_against(lesson, play):
        text = reason_text(reason, lesson.notation)
        return _("There is a better play. {reason}").format(reason=text)
    return _("The engine rates another play higher, though no single reason stands out.")


def reason_against(lesson: Lesson, play: Play) -> Reason | None:
    return explain(lesson.rules, lesson.game.position, lesson.answer.position, play.position)
