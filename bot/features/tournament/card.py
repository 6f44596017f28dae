"""Build an event's messages in its group: the one live card, and the champion's."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from babel.dates import format_date

from bot.base.language import _, ngettext, spoken
from bot.chat.buttons import Button, command_button, rows
from bot.chat.intents import Chat
from bot.chat.platform import Platform
from bot.chat.screen import Screen
from bot.chat.text import SHORT_NAME, Bold, Text, length, lines, listed, name, phrase
from bot.features.tournament import buttons, labels, pictures, starting
from bot.features.tournament.entering import may_enter
from bot.features.tournament.estimate import estimate
from bot.features.tournament.event import FEWEST, Encounter, Entrant, Event, Phase
from bot.store.transaction import Transaction
from bot.tables.storage import load
from bot.ui import terms_panel
from bot.ui.labels import duration
from bot.ui.terms_labels import terms_line
from bot.ui.zones import moment, zone_name

_CAPTION = 940
"""A caption holds 1,024 characters, of which the adapters' own additions may need some."""
_MOST_WATCHED = 8
_MOST_UNREACHABLE = 4


class Surroundings(NamedTuple):
    """This is what a card shows that its event's own record does not hold."""

    live: Collection[str]
    """These are the ids of its tables that are being played."""
    unreachable: Sequence[Entrant]
    watch: buttons.Watch
    now: float


class Line(NamedTuple):
    text: Text
    encounter: Encounter | None = None


async def surroundings(
    reader: Transaction, event: Event, platform: Platform, chat: Chat
) -> Surroundings:
    tables = await load(reader, [each.table for each in event.undecided])
    touch_board = platform.touch_board
    return Surroundings(
        {table.id for table in tables if table.is_live and event.is_live},
        await starting.unreachable(reader, event) if event.is_forming else (),
        partial(touch_board.button, chat) if touch_board else _look,
        reader.now,
    )


def _look(table_id: str) -> Button:
    return command_button("", f"games {table_id}")


def card(event: Event, around: Surroundings, zone: str) -> Screen:
    head: list[Text | str] = [
        labels.heading(labels.format_name(event)),
        terms_line(event.terms, brief=True),
    ]
    if event.is_forming:
        text = _forming(event, head, around, zone)
    elif event.rounds:
        text = _fitted([*head, *_outcome(event)], _progress(event, around.live))
    else:
        text = lines([*head, *_outcome(event)])
    playing = [each for each in event.undecided if each.table in around.live]
    watching = buttons.to_watch(event, playing[:_MOST_WATCHED], around.watch)
    keyboard = buttons.for_card(event, watching, zone, around.now)
    return Screen(text, keyboard, pictures.of_event(event, around.live))


def champion(event: Event) -> Screen:
    played = sum(bool(each.score) for round_ in event.rounds for each in round_.encounters)
    matches = ngettext("{n} match", "{n} matches", played).format(n=played)
    about = " · ".join([labels.title(event), labels.players_count(len(event.entrants)), matches])
    return Screen(
        lines([*labels.podium_lines(event, ping=True), "", about]),
        rows([buttons.all_results(event), buttons.new_event()]),
        pictures.of_podium(event),
    )


def _forming(event: Event, head: list[Text | str], around: Surroundings, zone: str) -> Text:
    head += ["", labels.how_it_works(event), estimate(event), "", *_when(event, zone)]
    foot: list[Text | str] = []
    if around.unreachable:
        names = listed(name(each.person, 16) for each in around.unreachable[:_MOST_UNREACHABLE])
        text = _("✉️ I can't write to {who}. Allow my private messages, and press Join again.")
        foot.append(phrase(text, who=names))
    if len(event.entrants) < FEWEST:
        text = _("It needs at least {n} players. Matches are played in your private chat with me.")
        foot.append(text.format(n=FEWEST))
    foot += _about_the_panel(event, zone)
    if not event.entrants:
        return lines([*head, "", *foot])
    people: Text = (Bold(labels.players_count(len(event.entrants))), ": ")
    room = _CAPTION - length(lines([*head, "", "", *foot]))
    for at, entrant in enumerate(event.entrants):
        one = (", " * bool(at), "✓" * event.has_checked_in(entrant), labels.who(event, at))
        if length((*people, *one)) > room:
            people += (f" +{len(event.entrants) - at}",)
            break
        people += one
    return lines([*head, "", people, *foot])


def _about_the_panel(event: Event, zone: str) -> Sequence[Text | str]:
    if day := buttons.day_of(event.panel):
        text = _("Choose the hour on {day}. The time zone is {zone}: /timezone")
        return ["", text.format(day=format_date(day, "EEE d MMM", spoken()), zone=zone_name(zone))]
    if event.panel == "start":
        return ["", _("Start now, before the set time? Whoever is away will lose by walkover.")]
    return terms_panel.notes(event.panel)


def _when(event: Event, zone: str) -> Iterator[Text]:
    organiser = name(event.organiser, SHORT_NAME)
    if event.starts is None:
        yield phrase(_("It starts when its organiser, {who}, presses Start."), who=organiser)
        return
    text = _("🕖 It starts {when}. Organiser: {who}.")
    yield phrase(text, when=moment(event.starts, zone), who=organiser)
    if event.phase is Phase.CHECK_IN:
        yield phrase(
            _("<b>Check-in is open.</b> Press Check in to play. Your ✓ follows within a minute.")
        )
    else:
        text = _("I ask everyone to check in {time} before.")
        yield phrase(text, time=duration(event.check_in_lasts))


def _outcome(event: Event) -> list[Text | str]:
    if event.phase is Phase.FINISHED:
        return ["", *labels.podium_lines(event)]
    if not event.is_live:
        return ["", (Bold(labels.why_off(event)),)]
    if may_enter(event, None):
        text = _("Late entry is open until round {n} begins. Each missed round costs a life.")
        return [text.format(n=event.lives)]
    return []


def _progress(event: Event, live: Collection[str]) -> list[Text]:
    """List what the picture shows, with what matters most first, as the end may be cut."""
    # A bracket shows every round. A table shows the rest, so only the open ones are listed.
    shown = [n for n, each in enumerate(event.rounds, 1) if event.lives == 1 or not each.is_over]
    text = [line.text for n in reversed(shown) for line in round_lines(event, n, live)]
    return text if event.lives == 1 else text + [line.text for line in table_lines(event)]


def round_lines(event: Event, number: int, live: Collection[str]) -> Iterator[Line]:
    round_ = event.rounds[number - 1]
    yield from (Line(()), Line((Bold(labels.round_name(event, number)),)))
    for each in round_.encounters:
        playing = each.table in live
        yield Line(labels.encounter_line(event, each, live=playing), each if playing else None)
    if round_.byes:
        yield Line(labels.bye_line(event, round_.byes))


def table_lines(event: Event) -> Iterator[Line]:
    yield from (Line(()), Line((Bold(_("Standings")),)))
    yield from map(Line, labels.standings_lines(event))


def _fitted(head: list[Text | str], body: list[Text]) -> Text:
    """Add as many lines as a caption holds, and say where the rest are."""
    if length(whole := lines([*head, *body])) <= _CAPTION:
        return whole
    rest = _("… The rest is under All results.")
    room, kept = _CAPTION - length(lines([*head, rest])), 0
    while (room := room - length(body[kept]) - 1) >= 0:
        kept += 1
    return lines([*head, *body[:kept], rest])
