"""Answer Step through with the sender's own link to a review on the touch board."""

from bot.base.language import _
from bot.chat.buttons import ButtonData
from bot.chat.intents import Command
from bot.chat.screen import Answer, Refusal
from bot.features.review.study import STUDY
from bot.ui.context import RequestContext


async def press(request: RequestContext, data: ButtonData) -> Answer:
    return await _send_link(request, data.table)


async def follow_link(request: RequestContext, command: Command) -> Answer:
    """Answer the link that leads from a group to the private chat."""
    return await _send_link(request, command.words.strip()[:12])


async def _send_link(request: RequestContext, study_id: str) -> Answer:
    """Answer with a link. The touch board admits by the person and the room that it names."""
    if not (board := request.platform.review_board):
        raise Refusal(_("I have no touch board just now. Use the review's other buttons."))
    if not await request.tx.get(STUDY, study_id):
        raise Refusal(_("That review is no longer kept. Ask for it again with /review."))
    screen = board.review_entrance(request.chat, study_id, request.sender, request.room.id)
    return Answer(screen=screen, private=True)
