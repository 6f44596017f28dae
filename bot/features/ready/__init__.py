"""This feature asks both players of a pairing to press Ready, and begins their match.

A tournament or the lobby makes the pairing, and hears through a hook what became of it.
"""

from bot.features import Feature, JobSpec
from bot.features.ready import notices, waiting
from bot.tables.hooks import Hooks
from bot.tables.pairing import READY_BY

FEATURE = Feature(
    buttons={notices.READY: waiting.press},
    jobs={READY_BY: JobSpec(waiting.check, concurrency=100, posts=False)},
    planner=notices.plan,
    hooks=Hooks(forget=waiting.forget),
)
