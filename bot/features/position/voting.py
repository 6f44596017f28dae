"""Take a group's votes on a problem, and show its answer."""

from dataclasses import replace

from bot.base.language import _
from bot.base.time import MINUTE
from bot.chat.buttons import BROKEN, ButtonData
from bot.chat.intents import Person
from bot.chat.screen import Answer, Refusal
from bot.features.position.asking import check_fair, pressed
from bot.features.position.options import options
from bot.features.position.problem import VOTE, Problem, note_part, save, time_left, vote_id
from bot.tables.rated_positions import bears_on_rated_game
from bot.ui.context import RequestContext

VOTES_GATHER_FOR = 15.0
"""The count of votes is this many seconds behind at most, so that many cost one edit."""
ASKERS_FOR = 10 * MINUTE
"""For so long only the asker or an admin may end the vote, so that nobody spoils it."""


async def vote(request: RequestContext, data: ButtonData) -> Answer:
    tx, problem = request.tx, await pressed(request, data)
    offered, key = options(problem), vote_id(problem.id, request.sender)
    if not problem.hidden:
        raise Refusal(_("The vote is over, and the answer is shown."))
    if data.turn >= len(offered):
        raise Refusal(_(BROKEN))
    if (earlier := await tx.get(VOTE, key)) is not None:
        return Answer(_("Your first vote stands: {choice}.").format(choice=offered[earlier].label))
    tx.put(VOTE, key, data.turn, time_left(tx, problem))
    await note_part(tx, request.sender, problem)
    save(tx, problem.with_votes(data.turn, 1), VOTES_GATHER_FOR)
    return Answer(_("Your vote: {choice}.").format(choice=offered[data.turn].label))


async def reveal(request: RequestContext, data: ButtonData) -> Answer:
    """Show the answer to all, or else to one voter who may not end the vote yet."""
    problem = await pressed(request, data)
    if not problem.hidden or not problem.analysis:
        return Answer()
    game = problem.snapshot.game
    await check_fair(request, game)
    if problem.asker and await bears_on_rated_game(request.store, Person(problem.asker, ""), game):
        raise Refusal(_("That position now stands in a rated game of its asker. Try again later."))
    if not await _may_end_the_vote(request, problem):
        return await _to_one_voter(request, problem)
    save(request.tx, replace(problem, hidden=False))
    return Answer()


async def _may_end_the_vote(request: RequestContext, problem: Problem) -> bool:
    is_late = request.tx.now >= problem.asked + ASKERS_FOR
    return is_late or request.sender.id == problem.asker or await request.is_admin()


async def _to_one_voter(request: RequestContext, problem: Problem) -> Answer:
    if (place := await request.tx.get(VOTE, vote_id(problem.id, request.sender))) is None:
        raise Refusal(_("Vote first, and then I will tell you the answer."))
    offered = options(problem)
    best = offered[place] if offered[place].right else next(one for one in offered if one.right)
    text = _("✅ Right: {play}.") if offered[place].right else _("❌ No, the answer is {play}.")
    secret = _("Only you see this: the others are still voting.")
    return Answer(f"{text.format(play=best.label)} {secret}")
