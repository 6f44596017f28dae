"""`/top`."""

from bot.club.members import has_players, leaders
from bot.play.intents import Command
from bot.play.refusal import Refusal
from bot.play.visit import Visit
from bot.play.words import amended
from bot.screens import leaderboard
from bot.screens.screen import Answer
from core import Variant


async def top(visit: Visit, command: Command) -> Answer:
    if visit.chat.private:
        raise Refusal("Leaderboards belong to groups. Add me to one, and /play a friend there.")
    room = visit.room
    played = [variant for variant in Variant if await has_players(visit.store, room, variant)]
    variant = amended(room.defaults, command.words).rules.variant
    if played and variant not in played and not command.words:
        variant = played[0]
    members = await leaders(visit.store, visit.platform, room, variant)
    others = [other for other in played if other is not variant]
    return Answer(screen=leaderboard.leaderboard(variant, members, others))
