"""`/season`."""

import re
from dataclasses import replace

from bot.base.language import _
from bot.chat.intents import Command
from bot.chat.refusal import Refusal
from bot.chat.screen import Answer, Screen
from bot.features.club import season_screens
from bot.features.club.ladders import Ladder
from bot.features.club.members import Leaders, leaders
from bot.features.club.periods import Season, begin_season, current_season, past_season
from bot.features.club.top import top
from bot.ui.aliases import spelt
from bot.ui.guide import no_leaderboard_here
from bot.ui.parse_terms import tidy
from bot.ui.visit import Visit
from core import Variant

_LISTED = 5
"""Earlier ones are a press away on the leaderboard."""
_NAMED = 3
"""Of those who share a first place."""
_NUMBER = re.compile("[0-9]{1,9}")


async def season(visit: Visit, command: Command) -> Answer:
    if visit.chat.private:
        return Answer(screen=no_leaderboard_here(visit.platform.group_link()))
    current = await current_season(visit.tx, visit.room.id)
    match [word for word in tidy(command.words).split() if word != "season"]:
        case []:
            return Answer(screen=await _overview(visit, current))
        case [number] if _NUMBER.fullmatch(number):
            return await top(visit, replace(command, words=f"season {number}"))
        case ["new"]:
            await _need_an_admin(visit)
            return Answer(screen=season_screens.question(current))
        case [season_screens.NO] if command.pressed:
            await _need_an_admin(visit)
            return Answer(screen=await _overview(visit, current))
        case [season_screens.YES, number] if command.pressed and _NUMBER.fullmatch(number):
            await _need_an_admin(visit)
            return Answer(screen=season_screens.begun(_begin(visit, current, int(number))))
    text = _("After /season you can write a season's number, or “{new}”.")
    raise Refusal(text.format(new=spelt("new")))


async def _need_an_admin(visit: Visit) -> None:
    if not await visit.platform.is_admin(visit.chat, visit.sender):
        raise Refusal(_("Only the group's admins can start a new season."))


def _begin(visit: Visit, current: Season, number: int) -> Season:
    """The button names the season that it starts, so a second press finds it begun."""
    if number == current.number + 1:
        return begin_season(visit.tx, visit.room.id, current)
    if number == current.number and current.began:
        return current
    raise Refusal(_("That question is old. This is season {number}.").format(number=current.number))


async def _overview(visit: Visit, current: Season) -> Screen:
    earlier = range(1, current.number)[::-1][: _LISTED - 1]
    listed = [current, *[await past_season(visit.tx, visit.room.id, n) for n in earlier]]
    return season_screens.overview({each: await _leaders(visit, each) for each in listed if each})


async def _leaders(visit: Visit, season: Season) -> dict[Variant, Leaders]:
    found = {}
    for variant in Variant:
        ladder = Ladder(visit.room.id, season.number, variant)
        if firsts := await leaders(visit.store, visit.tx, ladder, _NAMED):
            found[variant] = firsts
    return found
