"""Find the private chat in which we can write to a person, or lead them to open one."""

from bot.base.language import _
from bot.chat.buttons import Button
from bot.chat.intents import Person
from bot.chat.screen import Answer, Refusal, Screen
from bot.rooms.rooms import ROOM, private_rooms, room_for
from bot.tables.table import Placement
from bot.ui.context import RequestContext


async def known(request: RequestContext, person: Person) -> Placement | None:
    """Return a person's private chat, unless they have never opened one or have blocked us."""
    for room_id in await request.store.ranked(private_rooms(person.id)):
        if (room := await request.tx.get(ROOM, room_id)) and not room.closed:
            return Placement(room.id)
    return None


async def of_sender(request: RequestContext) -> Placement | None:
    """Return the sender's private chat. Where we may write first, it is open until it refuses."""
    if request.chat.private:
        return Placement(request.room.id)
    if placement := await known(request, request.sender):
        return placement
    if chat := await request.platform.private_chat(request.sender):
        return Placement((await room_for(request.tx, chat, request.sender)).id)
    return None


def invitation(request: RequestContext, payload: str) -> Answer:
    """Lead the sender to our private chat, where the command in the payload then runs."""
    if not (link := request.platform.link(payload)):
        raise Refusal(_("That needs a private chat with me, on Telegram or Discord."))
    text = _("For that I must be able to write to you. Open our private chat first.")
    button = Button(_("Open our chat"), "", "primary", url=link)
    return Answer(screen=Screen((text,), ((button,),)), private=True, link=link)
