"""List the features, and gather what they declare for the router, the worker and the adapters."""

from functools import partial

from bot.adapters.page import transcript
from bot.adapters.page.views import TableViews
from bot.delivery import delivery_state, painter, stale_messages
from bot.features import (
    JobSpec,
    account,
    club,
    history,
    learn,
    lobby,
    play,
    position,
    ready,
    review,
    tournament,
)
from bot.features.play.board import shared_screen
from bot.tables.storage import PAINT

FEATURES = (
    position.FEATURE,
    play.FEATURE,
    club.FEATURE,
    history.FEATURE,
    learn.FEATURE,
    review.FEATURE,
    tournament.FEATURE,
    lobby.FEATURE,
    ready.FEATURE,
    account.FEATURE,
)
"""They are asked in this order, so `account`, which greets any text in private, comes last.

`position` comes before `play`, which would take a pasted position for a move.
`ready` forgets a person only after the features that make pairings have called theirs off.
"""

COMMANDS = {spec.name: spec for feature in FEATURES for spec in feature.commands}
MENU = sorted((spec for spec in COMMANDS.values() if spec.summary), key=lambda spec: spec.order)
BUTTONS = {verb: run for feature in FEATURES for verb, run in feature.buttons.items()}
TABLE_COMMANDS = {name: run for feature in FEATURES for name, run in feature.table_commands.items()}
HOOKS = [*(feature.hooks for feature in FEATURES), transcript.HOOKS]
_ASKED_LAST = (play.FEATURE, review.FEATURE, position.FEATURE)
"""Their planners must read a record to recognise a message. The others go by its id alone."""
_ASKED_FIRST = [feature for feature in FEATURES if feature not in _ASKED_LAST]
PLANNERS = [feature.planner for feature in (*_ASKED_FIRST, *_ASKED_LAST) if feature.planner]
[TOUCH_VIEW] = [feature.touch_view for feature in FEATURES if feature.touch_view]
[REVIEW_VIEWS] = [feature.review_views for feature in FEATURES if feature.review_views]
TABLE_VIEWS = TableViews(TOUCH_VIEW, shared_screen, REVIEW_VIEWS)
JOBS: dict[str, JobSpec] = {
    # Most paint jobs only wait for their chat's rate limit, so a worker can hold many.
    PAINT: JobSpec(
        partial(painter.paint, PLANNERS), 1000, drains=True, recover=delivery_state.mark_unverified
    ),
    stale_messages.SWEEP: JobSpec(stale_messages.delete, 100),
    **{kind: spec for feature in FEATURES for kind, spec in feature.jobs.items()},
}
