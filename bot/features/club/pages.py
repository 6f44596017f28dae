"""Read one page of a leaderboard, at a cost that does not depend on the size of the group."""

import asyncio
import math
from dataclasses import dataclass, replace
from functools import partial

from bot.features.club.ladders import STANDING, Form, Ladder, Standing
from bot.features.club.members import MEMBER, Member, member_key, note_presence, place_for
from bot.features.club.periods import DateRange, Period, Season, spans
from bot.ui.context import RequestContext
from core import Variant

ROWS = 10
_ROUNDS = 5
"""A page is read again this often, when players on it turn out to have left or come back."""


@dataclass(frozen=True, slots=True)
class Selection:
    """This says which leaderboard is wanted, and which page of it."""

    variant: Variant
    season: Season
    period: Period = Period.ALL
    page: int = 1


@dataclass(frozen=True, slots=True)
class RankedPlayer:
    row: int
    """Rows count from 1 over all the pages."""
    member: Member
    standing: Standing
    form: Form | None
    """This is set on the leaderboard of a week or a month."""
    own: bool
    place: int = 0
    """Players with equal scores share a place."""

    @property
    def score(self) -> float:
        return self.form.gain if self.form else self.standing.rating.value


@dataclass(frozen=True, slots=True)
class LeaderboardPage:
    number: int
    pages: int
    entries: list[RankedPlayer]
    """The asker is among these, in their order, even if they belong to another page."""

    def holds(self, entry: RankedPlayer) -> bool:
        return math.ceil(entry.row / ROWS) == self.number


async def page_of(request: RequestContext, selection: Selection) -> LeaderboardPage:
    reader = _PageReader(request, selection)
    if request.chat.private:
        return await reader.page()
    await reader.note(Member(request.sender), present=True)
    for _ in range(_ROUNDS):
        page = await reader.page()
        if not await reader.check_membership(page):
            return page
    return await reader.page()


class _PageReader:
    """This reads and writes outside the request's transaction, to see its own index changes."""

    def __init__(self, request: RequestContext, selection: Selection) -> None:
        self._request, self._store, self._choice = request, request.store, selection
        self._ladder = Ladder(request.room.club, selection.season.number, selection.variant)
        self._span: DateRange | None = spans(request.tx.now).get(selection.period)
        self._asked = {request.sender.id}

    async def page(self) -> LeaderboardPage:
        index, asker = self._ladder.index(self._span), self._request.sender.id
        pages = max(1, math.ceil(await self._store.size(index) / ROWS))
        number = min(self._choice.page, pages)
        start = (number - 1) * ROWS
        ids = await self._store.ranked(index, start, ROWS)
        rows = {person_id: row for row, person_id in enumerate(ids, start + 1)}
        if asker not in rows and (above := await self._store.place(index, asker)) is not None:
            rows[asker] = above + 1
        entries = [
            replace(entry, place=await place_for(self._store, index, entry.score))
            for entry in await self._entries(rows)
        ]
        return LeaderboardPage(number, pages, sorted(entries, key=lambda entry: entry.row))

    async def check_membership(self, page: LeaderboardPage) -> bool:
        """Ask the platform about those on or near the page, and say whether anyone has moved."""
        listed = [entry.member for entry in page.entries] + await self._missing_from(page)
        members = [member for member in listed if member.person.id not in self._asked]
        self._asked.update(member.person.id for member in members)
        ask = partial(self._request.platform.is_member, self._request.room.chat)
        answers = await asyncio.gather(*(ask(member.person) for member in members))
        moved = [m for m, here in zip(members, answers, strict=True) if here is (not m.present)]
        for member in moved:
            await self.note(member, present=not member.present)
        return bool(moved)

    async def note(self, member: Member, *, present: bool) -> None:
        room = self._request.room
        await self._store.transact(
            lambda tx: note_presence(self._store, tx, room, member.person, present)
        )

    async def _missing_from(self, page: LeaderboardPage) -> list[Member]:
        """List the nearest of the members who have left and would rank above the page's foot."""
        index = self._ladder.index(self._span, present=False)
        scores = [entry.score for entry in page.entries if page.holds(entry)]
        foot = min(scores) if scores and page.number < page.pages else -math.inf
        above = await self._store.size(index, least=foot)
        if not above:
            return []
        ids = await self._store.ranked(index, max(0, above - ROWS), min(above, ROWS))
        return [entry.member for entry in await self._entries(dict.fromkeys(ids, 0))]

    async def _entries(self, rows: dict[str, int]) -> list[RankedPlayer]:
        tx, ladder = self._store.reader(), self._ladder
        await tx.fetch(
            *(MEMBER.key(member_key(ladder.club, each)) for each in rows),
            *(STANDING.key(ladder.key(each)) for each in rows),
        )
        entries = []
        for person_id, row in rows.items():
            member = await tx.get(MEMBER, member_key(ladder.club, person_id))
            standing = await tx.get(STANDING, ladder.key(person_id))
            # Either is gone if its player was forgotten a moment ago.
            if member and standing:
                form, own = standing.form.get(self._choice.period), self._request.sender.id
                entries.append(RankedPlayer(row, member, standing, form, person_id == own))
        return entries
