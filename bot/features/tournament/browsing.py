"""Let people read events, live and past: the list of them, and every result of one."""

from collections.abc import Sequence

from bot.base.language import _
from bot.chat.buttons import Button, command_button, rows
from bot.chat.screen import Screen
from bot.chat.text import Bold, Text, lines, name
from bot.features.tournament import buttons, card, labels
from bot.features.tournament.event import Event
from bot.features.tournament.standings import champion
from bot.features.tournament.storage import events_of, live_events, load, past_in
from bot.rooms.rooms import ROOM
from bot.ui.context import RequestContext
from bot.ui.guide import to_a_group
from bot.ui.labels import day

_EVENTS_A_PAGE = 8
_LINES_A_PAGE = 22
"""With a button to watch each, and two to turn the page, these fit one keyboard."""


async def listing(request: RequestContext, page: int = 1) -> Screen:
    """List a group's events or, in private, the sender's own."""
    store, tx, private = request.store, request.tx, request.chat.private
    index = events_of(request.sender) if private else past_in(request.room.id)
    pages = -(-await store.size(index) // _EVENTS_A_PAGE)
    page = max(1, min(page, pages))
    events = await load(tx, await store.ranked(index, (page - 1) * _EVENTS_A_PAGE, _EVENTS_A_PAGE))
    if not private and page == 1:
        events = await live_events(store, tx, request.room.id) + events
    text: list[Text | str] = [("🏆 ", Bold(_("Tournaments")))]
    text += [_entry(number, event) for number, event in enumerate(events, 1)]
    text.append(_("Tap a number to see one.") if events else _("There has been none yet."))
    choices = [
        command_button(str(number), f"tournament show {event.id}")
        for number, event in enumerate(events, 1)
    ]
    turns = [(_("‹ Newer"), page - 1), (_("Older ›"), page + 1)]
    paging = [
        command_button(label, f"tournament past {n}", in_place=True)
        for label, n in turns
        if 1 <= n <= pages
    ]
    if private:
        text.append(_("A tournament belongs to a group: send /tournament there to run one."))
        onward = to_a_group(request.platform.group_link())
    else:
        onward = ((buttons.new_event(),),)
    return Screen(lines(text), rows(choices) + rows(paging) + onward)


def _entry(number: int, event: Event) -> Text:
    line = (
        f"{number}. {day(event.ended or event.starts or event.created)} · {labels.title(event)} · "
    )
    if event.is_live:
        return f"{line}{labels.state(event).lower()} · ", name(event.organiser, 16)
    if (winner := champion(event)) is None:
        return (line + labels.state(event).lower(),)
    return line + "🏆 ", labels.who(event, winner)


async def snapshot(request: RequestContext, event: Event) -> Screen:
    """Show an event as its card does, in a message that is not kept up to date."""
    group = await request.tx.need(ROOM, event.card.room)
    whole = card.card(event, await _surroundings(request, event), group.zone)
    choices = [buttons.all_results(event)] if event.rounds else []
    return Screen(whole.caption, rows(choices), whole.scene)


async def results(request: RequestContext, event: Event, page: int) -> Screen:
    """Show one page of all that has happened: the newest round first, and then the standings."""
    around = await _surroundings(request, event)
    newest_first = range(len(event.rounds), 0, -1)
    parts = [list(card.round_lines(event, n, around.live)) for n in newest_first]
    parts.insert(bool(event.undecided), list(card.table_lines(event)))
    pages = _pages(parts)
    page = max(1, min(page, len(pages)))
    heading = labels.heading(labels.title(event))
    count = f" · {page}/{len(pages)}" * (len(pages) > 1)
    shown = pages[page - 1]
    playing = [line.encounter for line in shown if line.encounter and not request.chat.private]
    turns = [(_("‹ Back"), page - 1), (_("Next ›"), page + 1)]
    paging: list[Button] = [
        buttons.results_page(event, label, n, in_place=True)
        for label, n in turns
        if 1 <= n <= len(pages)
    ]
    text = lines([(*heading, count), *(line.text for line in shown)])
    return Screen(text, buttons.to_watch(event, playing, around.watch) + rows(paging))


def _pages(parts: Sequence[list[card.Line]]) -> list[list[card.Line]]:
    """Fill pages with whole parts. One that is too long is split, and repeats its heading."""
    pages: list[list[card.Line]] = [[]]
    for gap, heading, *body in parts:
        for start in range(0, len(body), _LINES_A_PAGE - 2):
            piece = [gap, heading, *body[start : start + _LINES_A_PAGE - 2]]
            if len(pages[-1]) + len(piece) > _LINES_A_PAGE:
                pages.append([])
            pages[-1] += piece
    return pages


async def _surroundings(request: RequestContext, event: Event) -> card.Surroundings:
    return await card.surroundings(request.store.reader(), event, request.platform, request.chat)
