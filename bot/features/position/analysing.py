"""Analyse a problem, in a job."""

import logging
from dataclasses import replace

from bot.engine import advice
from bot.engine.serving import EngineFault
from bot.engine.situation import Situation
from bot.features.position.options import options
from bot.features.position.problem import ANALYSE, PROBLEM, Analysis, save
from bot.store.transaction import Transaction
from bot.ui.context import JobContext
from core import NardyError

logger = logging.getLogger(__name__)

_SECONDS = 60
"""The analysis takes a few seconds. It may wait this long, so that load does not change it."""
_MOST_PLAYS = 4


async def analyse(context: JobContext, problem_id: str) -> None:
    problem = await context.store.get(PROBLEM, problem_id)
    if not problem or problem.analysis:
        return
    try:
        with context.one_at_a_time(ANALYSE, problem.owner):
            found = await _analysis(context, problem.situation)
    except (EngineFault, NardyError) as fault:
        logger.warning("Could not analyse position %s: %s", problem_id, fault)
        found = Analysis(failed=True)

    async def keep(tx: Transaction) -> None:
        if (newest := await tx.get(PROBLEM, problem_id)) and not newest.analysis:
            analysed = replace(newest, analysis=found)
            save(tx, replace(analysed, hidden=newest.hidden and len(options(analysed)) > 1))

    await context.store.transact(keep)


async def _analysis(context: JobContext, situation: Situation) -> Analysis:
    engine = context.review_engine
    if situation.game.roll:
        plays = await engine.run(advice.best_plays, situation, _SECONDS, _MOST_PLAYS)
        return Analysis(tuple(plays))
    return Analysis(cube=await engine.run(advice.cube_hint, situation, _SECONDS))
