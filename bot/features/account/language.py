"""Answer `/language`, which chooses the language of a chat."""

from dataclasses import replace

from bot.base.language import LANGUAGES, _, own_name, speaking
from bot.chat.buttons import command_button, rows
from bot.chat.intents import Command
from bot.chat.screen import Answer, Screen
from bot.features.account import settings
from bot.rooms.profiles import PROFILE
from bot.ui.aliases import language_in, unknown_language
from bot.ui.context import RequestContext
from bot.ui.labels import ticked


async def choose(request: RequestContext, command: Command) -> Answer:
    language, rest = language_in(command.words)
    if rest:
        raise unknown_language()
    room = await settings.change(request, f"language={language}") if language else request.room
    if language and request.chat.private:
        # The touch board follows the person, and not the chat.
        request.tx.put(PROFILE, request.sender.id, replace(request.profile, language=language))
    buttons = [
        ticked(command_button(own_name(tag), f"language {tag}", in_place=True), tag == room.speaks)
        for tag in LANGUAGES
    ]
    with speaking(room.speaks):
        text = _("🌐 I speak English here.")
        if not request.chat.private:
            text = _("🌐 I speak English here. An admin can change that.")
        return Answer(screen=Screen((text,), rows(buttons)), private=True)
