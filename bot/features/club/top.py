"""Answer `/top` with the leaderboard that its words ask for."""

import re
from dataclasses import replace

from bot.base.language import _
from bot.chat.intents import Command
from bot.chat.screen import Answer, Refusal
from bot.features.club.ladders import Ladder
from bot.features.club.leaderboard import GamesOnOffer, OwnEntry, leaderboard
from bot.features.club.members import MEMBER, member_key, set_listed, standing_of
from bot.features.club.pages import Selection, page_of
from bot.features.club.periods import Period, Season, current_season, past_season
from bot.rooms.rooms import OUTSIDE
from bot.ui.aliases import spelt
from bot.ui.context import RequestContext
from bot.ui.game_choice import MORE
from bot.ui.guide import left_out, not_known
from bot.ui.parse_terms import tidy
from bot.ui.which_table import likely_terms
from core import Variant
from core.games import TYPED_GAMES

_WORD = re.compile(r"(?:(season|page)[\s.=]*)?([0-9]{1,9})\b|[^\s,;.=-]+")
_NUMBER_FIRST = re.compile(r"\b([0-9]+)(?:-?[^\W\d]{1,2})?\s+season\b(?![\s=]*[0-9])")
"""This matches “2nd season”, whose number is not a page."""
_MEANINGS = {
    **{word: ("game", game.value) for word, game in TYPED_GAMES.items()},
    **{period.value: ("period", period.value) for period in Period},
    MORE: (MORE, MORE),
}
_LISTING = re.compile(r"\b(listme|hideme)\b")
_FILLER = {"nardy", "match", "game", "period", "season", "this", "time", "at"}


async def top(request: RequestContext, command: Command) -> Answer:
    words = await _after_listing(request, command.words)
    current = await current_season(request.tx, request.room.club)
    asked = _asked(words)
    season = await _season(request, current, int(asked.get("season", current.number)))
    played = [game for game in Variant if await _is_played(request, season, game)]
    variant = Variant(asked["game"]) if "game" in asked else await _usual_game(request, played)
    selection = Selection(variant, season, page=max(1, int(asked.get("page", 1))))
    period = Period(asked.get("period", Period.ALL))
    if not season.ended:
        selection = replace(selection, period=period)
    # A past season is shown as it ended, with no week or month of its own.
    note = "" if period is selection.period or command.pressed else left_out(spelt(period))
    page = await page_of(request, selection)
    if page.number < selection.page and not command.pressed:
        text = _("There is no page {number}, so this is the last one.")
        note = text.format(number=selection.page)
    own = await _own_entry(request, variant) if request.chat.private else None
    games = GamesOnOffer(played, unfolded=MORE in asked)
    return Answer(note, screen=leaderboard(selection, page, current, games, own))


async def _after_listing(request: RequestContext, words: str) -> str:
    """List or hide the sender if the words say so, and return the other words."""
    found = _LISTING.search(words := tidy(words))
    if not found or not request.chat.private:
        return words
    # This has a commit of its own, since the page that follows reads the index.
    listed = found[1] == "listme"
    await request.store.transact(lambda tx: set_listed(tx, request.sender, listed))
    return words.replace(found[0], " ")


async def _own_entry(request: RequestContext, variant: Variant) -> OwnEntry:
    member = await request.tx.get(MEMBER, member_key(OUTSIDE, request.sender.id))
    standing = await standing_of(request.tx, OUTSIDE, request.sender, variant)
    return OwnEntry(standing, listed=bool(member and member.listed))


def _asked(words: str) -> dict[str, str]:
    asked: dict[str, str] = {}
    for found in _WORD.finditer(_NUMBER_FIRST.sub(r"season \1", tidy(words))):
        if found[2]:
            name, value = found[1] or "page", found[2]
        elif found[0] in _MEANINGS:
            name, value = _MEANINGS[found[0]]
        elif found[0] in _FILLER:
            continue
        else:
            known = ", ".join([*map(spelt, [*Variant, *Period]), f"{spelt('season')} 1"])
            advice = _("After /top you can write: {known}.").format(known=known)
            raise Refusal(not_known(found[0], advice))
        if asked.setdefault(name, value) != value:
            text = _("Choose one: {one} or {other}.")
            raise Refusal(text.format(one=spelt(asked[name]), other=spelt(value)))
    return asked


async def _season(request: RequestContext, current: Season, number: int) -> Season:
    if number == current.number:
        return current
    if season := await past_season(request.tx, request.room.club, number):
        return season
    text = _("There is no season {number} here. This is season {current}.")
    raise Refusal(text.format(number=number, current=current.number))


async def _is_played(request: RequestContext, season: Season, variant: Variant) -> bool:
    """Say whether a game's leaderboard has anyone on it or, in private, the sender's own rating."""
    if await request.store.size(Ladder(request.room.club, season.number, variant).index()):
        return True
    return request.chat.private and bool(
        await standing_of(request.tx, OUTSIDE, request.sender, variant)
    )


async def _usual_game(request: RequestContext, played: list[Variant]) -> Variant:
    """Return the group's default game, unless only others have been played.

    In private it is the sender's own.
    """
    if request.chat.private:
        return (await likely_terms(request)).rules.variant
    usual = request.room.defaults.rules.variant
    return played[0] if played and usual not in played else usual
