"""Work out what a result means in its club: the score between two players, a streak, the lead."""

from dataclasses import replace

from bot.features.club import careers
from bot.features.club.ladders import Ladder
from bot.features.club.members import MEMBER, member_key
from bot.features.club.periods import current_season
from bot.rooms.rooms import OUTSIDE
from bot.store.transaction import Transaction
from bot.tables.table import ClubNews, Table
from core import Seat

_CONTENDERS = 4
"""Besides the two players, this leaves enough to tell a leader from a tie."""


async def noted(tx: Transaction, table: Table) -> Table:
    """Add the news to a table whose result has just been counted in this transaction."""
    seat, variant = table.match.winner, table.terms.rules.variant
    assert seat is not None
    white, black = (careers.tag(table.person(each)) for each in Seat)
    score = (await careers.duel(tx, table.room, white, black)).get(variant)
    career = await careers.career_of(tx, table.room, (white, black)[seat])
    if not score or not career:
        return table
    # Outside a group, the leaderboard has only those who asked, so its lead is no news.
    before, after = (None, None) if table.room == OUTSIDE else await _leaders(tx, table)
    news = ClubNews(
        (score.wins, score.losses),
        career.record(variant).streak,
        lead_taken=before != after == table.person(seat).id,
        lead_lost=after != before == table.person(seat.other).id,
    )
    return replace(table, club_news=news)


async def _leaders(tx: Transaction, table: Table) -> tuple[str | None, str | None]:
    """Return the ids of those who lead alone before the result, and after it."""
    season = (await current_season(tx, table.room)).number
    ladder = Ladder(table.room, season, table.terms.rules.variant)
    before = await tx.highest(ladder.index(), _CONTENDERS)
    after = dict(before)
    for player in table.players:
        member = await tx.get(MEMBER, member_key(table.room, player.person.id))
        if player.rating and member and member.present:
            after[player.person.id] = player.rating[1]
    return _leader(before), _leader(after)


def _leader(ratings: dict[str, float]) -> str | None:
    best = round(max(ratings.values(), default=0))
    first = [person for person, rating in ratings.items() if round(rating) == best]
    return first[0] if len(first) == 1 else None
