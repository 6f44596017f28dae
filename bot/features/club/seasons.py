"""Answer `/season`, which lists a group's seasons and lets an admin start the next."""

import re
from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import Button, command_button, rows
from bot.chat.intents import Command
from bot.chat.screen import Answer, Refusal, Screen
from bot.chat.text import Bold, Text, length, lines, listed, name, phrase
from bot.features.club.ladders import Ladder
from bot.features.club.leaderboard import season_name
from bot.features.club.members import Leaders, leaders
from bot.features.club.periods import Season, begin_season, current_season, past_season
from bot.features.club.top import top
from bot.ui.aliases import spelt
from bot.ui.context import RequestContext
from bot.ui.guide import to_a_group
from bot.ui.labels import GAMES, day
from bot.ui.parse_terms import tidy
from core import Variant

_LISTED = 5
"""Earlier seasons are a press away on the leaderboard."""
_NAMED = 3
"""At most this many of those who share a first place are named."""
_LONGEST = 1800
"""Leaders in many games can overfill a message, and then the oldest seasons keep only a button."""
_NUMBER = re.compile("[0-9]{1,9}")


async def season(request: RequestContext, command: Command) -> Answer:
    if request.chat.private:
        text = _("Seasons belong to groups. Add me to one, and /play a friend there.")
        return Answer(screen=Screen((text,), to_a_group(request.platform.group_link())))
    current = await current_season(request.tx, request.room.id)
    match [word for word in tidy(command.words).split() if word != "season"]:
        case []:
            return Answer(screen=await _overview(request, current))
        case [number] if _NUMBER.fullmatch(number):
            return await top(request, replace(command, words=f"season {number}"))
        case ["new"]:
            await _need_an_admin(request)
            return Answer(screen=_question(current))
        case ["no"] if command.pressed:
            await _need_an_admin(request)
            return Answer(screen=await _overview(request, current))
        case ["yes", number] if command.pressed and _NUMBER.fullmatch(number):
            await _need_an_admin(request)
            return Answer(screen=_begun(_begin(request, current, int(number))))
    text = _("After /season you can write a season's number, or “{new}”.")
    raise Refusal(text.format(new=spelt("new")))


async def _need_an_admin(request: RequestContext) -> None:
    if not await request.is_admin():
        raise Refusal(_("Only the group's admins can start a new season."))


def _begin(request: RequestContext, current: Season, number: int) -> Season:
    """Start the season that the button names, so that a second press finds it begun."""
    if number == current.number + 1:
        return begin_season(request.tx, request.room.id, current)
    if number == current.number and current.began:
        return current
    raise Refusal(_("That question is old. This is season {number}.").format(number=current.number))


async def _overview(request: RequestContext, current: Season) -> Screen:
    earlier = range(1, current.number)[::-1][: _LISTED - 1]
    latest = [current, *[await past_season(request.tx, request.room.id, n) for n in earlier]]
    return _overview_screen({each: await _leaders(request, each) for each in latest if each})


async def _leaders(request: RequestContext, season: Season) -> dict[Variant, Leaders]:
    found = {}
    for variant in Variant:
        ladder = Ladder(request.room.id, season.number, variant)
        if firsts := await leaders(request.store, request.tx, ladder, _NAMED):
            found[variant] = firsts
    return found


def _overview_screen(leaders: dict[Season, dict[Variant, Leaders]]) -> Screen:
    """List the seasons with their leaders, the current one first."""
    text: list[Text | str] = []
    for season, firsts in leaders.items():
        part: list[Text | str] = ["", (Bold(season_name(season.number)), f" · {_dates(season)}")]
        medal = "🏆" if season.ended else "🥇"
        part += [(f"{medal} {_(GAMES[game])}: ", *_names(who)) for game, who in firsts.items()]
        if not firsts:
            part.append(_("Nobody is on its leaderboard."))
        if length(lines(text + part)) > _LONGEST:
            break
        text += part
    boards = rows([_leaderboard_button(season.number) for season in leaders])
    new = command_button(_("Start a new season"), "season new", in_place=True)
    return Screen(lines(text[1:]), (*boards, (new,)))


def _question(current: Season) -> Screen:
    number = current.number + 1
    text: list[Text | str] = [
        phrase(_("<b>Start season {number}?</b> This cannot be undone."), number=number),
        _(
            "Everyone's rating starts afresh, in every game. Matches under way will count in"
            " the new season. The old leaderboards stay in /top."
        ),
    ]
    keep = command_button(_("No, keep this season"), "season no", in_place=True)
    go = command_button(_("Yes, start afresh"), f"season yes {number}", "danger", in_place=True)
    return Screen(lines(text), ((keep,), (go,)))


def _begun(season: Season) -> Screen:
    text = _("<b>Season {number} has begun.</b> Who will be first on the leaderboard?")
    buttons = [
        _leaderboard_button(season.number - 1),
        command_button(_("Challenge a friend"), "play"),
    ]
    return Screen(("🏁 ", *phrase(text, number=season.number)), rows(buttons))


def _names(leaders: Leaders) -> Text:
    longest = 28 if len(leaders.named) == 1 else 20
    spans = listed(name(person, longest) for person in leaders.named)
    return (*spans, f" +{leaders.others}") if leaders.others else spans


def _dates(season: Season) -> str:
    if season.began and season.ended:
        return f"{day(season.began)} – {day(season.ended)}"
    if season.ended:
        return _("until {day}").format(day=day(season.ended))
    return _("since {day}").format(day=day(season.began)) if season.began else _("under way")


def _leaderboard_button(number: int) -> Button:
    return command_button(season_name(number), f"top season {number}")
