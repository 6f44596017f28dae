"""Count a match that has ended towards its players' ratings and statistics."""

from bot.base.time import DAY
from bot.features.club import careers, news, rolls, week
from bot.features.club.ladders import STANDING, Form, Ladder, Standing
from bot.features.club.members import MEMBER, member_key, record
from bot.features.club.periods import SEASON, current_season, spans
from bot.features.club.wins import points_played
from bot.store.records import Kind, fingerprint
from bot.store.transaction import Transaction
from bot.tables.table import Table
from core import Seat
from core.rating import Rating, rate

HISTORY = 100
_REPEATS = Kind("repeats", int)


async def enter(tx: Transaction, table: Table) -> Table:
    """Count a closed table, and return it with its club's news and any new ratings."""
    await tx.fetch(
        *(rolls.ROLL_COUNTS.key(player.person.id) for player in table.players),
        *careers.keys_at(table),
        SEASON.key(table.room),
    )
    await rolls.count_rolls(tx, table)
    if not table.contested:
        return table
    await careers.enter(tx, table)
    if table.rated:
        table = await _rate(tx, table)
        week.note(tx, table)
    return table if table.bot else await news.noted(tx, table)


async def _rate(tx: Transaction, table: Table) -> Table:
    winner = table.match.winner
    assert winner is not None
    ladder = Ladder(
        table.room, (await current_season(tx, table.room)).number, table.terms.rules.variant
    )
    ids = {seat: table.person(seat).id for seat in (winner, winner.other)}
    # Hashed, since /forget could not find a person's id here.
    pair = f"{table.room} {tx.now // DAY} {ids[winner]} {ids[winner.other]}"
    pair = fingerprint(pair, 24)
    await tx.fetch(
        _REPEATS.key(pair),
        *(STANDING.key(ladder.key(each)) for each in ids.values()),
        *(MEMBER.key(member_key(table.room, each)) for each in ids.values()),
    )
    repeats = await tx.get(_REPEATS, pair) or 0
    tx.put(_REPEATS, pair, repeats + 1, DAY)
    before = {seat: await tx.get(STANDING, ladder.key(ids[seat])) or Standing() for seat in ids}
    ratings = rate(
        before[winner].rating,
        before[winner.other].rating,
        table.match.length,
        repeats,
        points_played(table),
    )
    for (seat, old), rating in zip(before.items(), ratings, strict=True):
        await record(tx, ladder, table.person(seat), _after(old, rating, table, seat, tx.now))
        table = table.with_player(seat, rating=(old.rating.value, rating.value))
    return table


def _after(old: Standing, rating: Rating, table: Table, seat: Seat, now: float) -> Standing:
    won = seat is table.match.winner
    form = {}
    for period, span in spans(now).items():
        last = old.form.get(period)
        so_far = last if last and last.span == span else Form(span)
        gain = so_far.gain + rating.value - old.rating.value
        form[period] = Form(span, gain, so_far.wins + won, so_far.losses + (not won))
    return Standing(
        rating,
        wins=old.wins + won,
        losses=old.losses + (not won),
        points=old.points + table.match.score[seat],
        history=(*old.history, round(rating.value, 0))[-HISTORY:],
        form=form,
    )
