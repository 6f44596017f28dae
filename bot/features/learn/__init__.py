"""This feature has the lessons, the rules in brief, a daily puzzle and advice after a loss."""

from bot.base.language import mark
from bot.features import CommandSpec, Feature, JobSpec
from bot.features.learn import after_a_loss, course, lessons, puzzles, rules
from bot.tables.hooks import Hooks
from bot.ui import options

FEATURE = Feature(
    commands=[
        CommandSpec(
            "learn", mark("Lessons on the real board"), run=course.learn, order=140, linkable=True
        ),
        CommandSpec(
            "rules", mark("The rules in brief"), (options.GAME,), run=rules.rules, order=150
        ),
        CommandSpec(
            "puzzle",
            mark("The position of the day"),
            (options.GAME,),
            run=puzzles.puzzle,
            order=160,
        ),
    ],
    jobs={
        puzzles.POST_PUZZLE: JobSpec(puzzles.post, concurrency=20),
        after_a_loss.ADVISE: JobSpec(after_a_loss.advise, concurrency=10),
    },
    hooks=Hooks(table_closed=after_a_loss.order, forget=lessons.forget),
)
