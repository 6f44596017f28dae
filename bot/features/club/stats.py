"""Answer `/stats`, at a cost that depends on neither the group's size nor the number of games."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.intents import Command, Person
from bot.chat.screen import Answer, Refusal
from bot.chat.text import clipped
from bot.features.club import careers
from bot.features.club.careers import Career, Rival, tag
from bot.features.club.ladders import Ladder
from bot.features.club.members import place_of, standing_of
from bot.features.club.periods import current_season
from bot.features.club.stats_card import PlayerStats, stats_screen
from bot.rooms.rooms import titles
from bot.ui.aliases import spelt_games
from bot.ui.context import RequestContext
from bot.ui.game_choice import MORE
from bot.ui.guide import not_known
from bot.ui.parse_terms import games_in
from core import Variant

_RIVALS = 3


async def stats(request: RequestContext, command: Command) -> Answer:
    store, tx, club = request.store, request.tx, request.room.club
    # A button says whose card it is on, since anyone in a group may press it.
    words, _mark, who = command.words.partition("#") if command.pressed else (command.words, "", "")
    unfolded = command.pressed and MORE in words.split()
    variant = games_in(words.replace(MORE, "") if unfolded else words, _unknown)
    person, career = await _player(request, command.named, who)
    variant = variant or (career.latest if career else request.room.defaults.rules.variant)
    season = (await current_season(tx, club)).number
    figures = PlayerStats(
        person,
        variant,
        season,
        outside=request.chat.private,
        career=career,
        standing=await standing_of(tx, club, person, variant),
        place=await place_of(store, tx, club, person, variant),
        players=await store.size(Ladder(club, season, variant).index()),
        rivals=await _rivals(request, person, variant),
        titles=await store.size(titles(club, person)),
    )
    return Answer(screen=stats_screen(figures, unfolded=unfolded))


def _unknown(word: str) -> str:
    advice = _("After /stats, write {games}, {last} or a @username.")
    return not_known(word, advice.format(**spelt_games()))


async def _player(
    request: RequestContext, named: Person | None, who: str
) -> tuple[Person, Career | None]:
    tx, club, asker = request.tx, request.room.club, request.sender
    if who == tag(asker) or (not who and (not named or named.is_the_same(asker))):
        return asker, await careers.career_of(tx, club, tag(asker))
    if named and named.is_bot:
        raise Refusal(_("Bots have no rating. Your own /stats has your results against me."))
    if named and not named.id:
        career = await careers.by_handle(tx, club, named.handle, asker)
    else:
        career = await careers.career_of(tx, club, tag(named) if named else who)
    # Outside a group, a stranger must not even learn that someone plays.
    if request.chat.private and not (
        career and await careers.duel(tx, club, tag(asker), tag(career.person))
    ):
        raise Refusal(_("Here I show only your own figures, and those of people you have played."))
    if not career:
        if not named:
            raise Refusal(_("That player has no record here any more."))
        text = _("I have no finished game of {who} here.")
        if not named.id:
            text += " " + _("If the username is new, reply to their message with /stats.")
        raise Refusal(text.format(who=clipped(named.name, 34)))
    return (
        replace(career.person, name=named.name) if named and named.id else career.person
    ), career


async def _rivals(request: RequestContext, person: Person, variant: Variant) -> list[Rival]:
    """List the asker first, if the two have met. Whom else one plays in private stays private."""
    tx, club, asker = request.tx, request.room.club, request.sender
    score = (await careers.duel(tx, club, tag(person), tag(asker))).get(variant)
    found = [Rival(asker, score)] if score else []
    if person.id == asker.id or not request.chat.private:
        usual = await careers.rivals(request.store, tx, club, tag(person), variant, _RIVALS)
        found += [rival for rival in usual if rival.person.id != asker.id]
    return found[:_RIVALS]
