"""This feature finds an opponent for anyone, among all who are looking on this host."""

from bot.base.language import mark
from bot.features import CommandSpec, Feature, JobSpec
from bot.features.lobby import asking, matching, screens, searches
from bot.tables.hooks import Hooks
from bot.ui import options
from core import Variant

_ACTION = options.choice(
    "action",
    mark("Something other than starting to look"),
    {mark("Stop looking"): "stop", mark("Meet those whom I avoid again"): "forgive"},
)

FEATURE = Feature(
    commands=[
        CommandSpec(
            "find",
            mark("Find an opponent"),
            (options.GAME, _ACTION),
            first_in=("private",),
            run=asking.find,
            order=12,
            linkable=True,
            link_words="|".join(["", *Variant]),
        )
    ],
    jobs={searches.SEEK: JobSpec(matching.seek, concurrency=20, posts=False)},
    planner=screens.plan,
    hooks=Hooks(pairing_closed=searches.after_a_pairing, forget=searches.forget),
)
