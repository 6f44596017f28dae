"""Build an event's buttons: those for everybody, and its organiser's panels."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from babel.dates import format_date

from bot.base.language import _, spoken
from bot.base.time import HOUR, MINUTE
from bot.chat.buttons import Button, ButtonData, Keyboard, Style, command_button, rows
from bot.features.tournament import labels
from bot.features.tournament.entering import may_enter, still_in
from bot.features.tournament.event import LIVES, Encounter, Event, Phase
from bot.ui import terms_panel
from bot.ui.labels import duration, short_name, ticked
from bot.ui.zones import local, zone_of

VERB = "event"
_WAITS = (15 * MINUTE, 30 * MINUTE, HOUR)
_DAYS = 8
_HOURS = range(9, 24)
_NAMES_A_PAGE = 12
_NOT_OFFERED = {"noclock", "hints"}

Watch = Callable[[str], Button]
"""This makes the button that shows an onlooker the table with this id."""


def button(event: Event, label: str, detail: str, style: Style = "plain") -> Button:
    return ButtonData(VERB, event.id, detail=detail).button(label, style)


def results_page(event: Event, label: str, page: int, *, in_place: bool) -> Button:
    return command_button(label, f"tournament results {event.id} {page}", in_place=in_place)


def all_results(event: Event) -> Button:
    return results_page(event, _("All results"), 1, in_place=False)


def new_event() -> Button:
    return command_button(_("New tournament"), "tournament new")


def to_watch(event: Event, encounters: Iterable[Encounter], watch: Watch) -> Keyboard:
    def label(encounter: Encounter) -> str:
        one, other = (short_name(event.entrants[each].person.name) for each in encounter.players)
        return f"👁 {one} – {other}"

    return rows([replace(watch(each.table), label=label(each)) for each in encounters])


def for_card(event: Event, watching: Keyboard, zone: str, now: float) -> Keyboard:
    if not event.is_live:
        return rows([all_results(event), new_event()] if event.rounds else [new_event()])
    checking_in = event.phase is Phase.CHECK_IN
    everybody = [button(event, _("Check in"), "checkin", "success")] if checking_in else []
    if _takes_entries(event):
        everybody.append(button(event, _("Join"), "join", "plain" if checking_in else "success"))
    everybody.append(button(event, _("Leave"), "leave") if event.is_forming else all_results(event))
    if event.panel:
        return watching + rows(everybody) + _panel(event, zone, now)
    manage = _set(event, _("More ▾"), "manage")
    if not event.is_forming:
        return watching + rows([*everybody, manage])
    chosen = _set(event, f"{labels.format_name(event)} ▾", "format")
    start = button(event, _("Start"), "start", "primary")
    if event.starts is not None:
        start = _set(event, _("Start early"), "start")
    settings = [chosen, _set(event, _("When ▾"), "when"), _set(event, _("Terms ▾"), "terms")]
    return *rows(everybody), *rows(settings), (start, manage)


def day_of(panel: str) -> date | None:
    """Return the day whose hours a panel offers, if it is such a one."""
    return date.fromordinal(int(panel[4:])) if panel.startswith("day=") else None


def _takes_entries(event: Event) -> bool:
    return may_enter(event, None) and len(event.entrants) < event.most_players


def _set(event: Event, label: str, detail: str) -> Button:
    """Make an organiser's button. Its detail is the panel to show next, and then any words."""
    return button(event, label, f"set {detail}")


def _terms(event: Event) -> Keyboard:
    panel = terms_panel.keyboard(event.terms, event.panel, lambda *both: _set(event, *both))
    kept = (
        tuple(each for each in row if each.data.rpartition(" ")[2] not in _NOT_OFFERED)
        for row in panel
    )
    return tuple(filter(None, kept))


def _panel(event: Event, zone: str, now: float) -> Keyboard:
    back = ((_set(event, _("‹ Back"), ""),),)
    if day := day_of(event.panel):
        return _hours(event, day, zone, now) + back
    match event.panel.split("="):
        case ["format"]:
            return _formats(event) + back
        case ["when"]:
            return _days(event, local(now, zone).date()) + back
        case ["terms"] if event.is_forming:
            return _terms(event) + back
        case ["start"]:
            return (*back, (button(event, _("Yes, start now"), "start", "danger"),))
        case ["manage"]:
            remove = [_set(event, _("Remove a player"), "remove=0")] if event.entrants else []
            return rows([*remove, _set(event, _("Cancel the tournament"), "cancel")]) + back
        case ["remove", first] if first.isdecimal():
            return _players(event, int(first)) + back
        case ["confirm", key] if (player := event.place_by_key(key)) is not None:
            who = short_name(event.entrants[player].person.name)
            label = _("Yes, remove {who}").format(who=who)
            return (*back, (button(event, label, f"remove {key}", "danger"),))
        case ["cancel"]:
            return (*back, (button(event, _("Yes, cancel it"), "cancel", "danger"),))
    return _terms(event) if event.is_forming else back


def _formats(event: Event) -> Keyboard:
    words = {labels.lives_name(lives): f"lives={lives}" for lives in LIVES}
    words |= {_("Round robin"): "roundrobin", _("Slow league"): "league"}
    choices = [
        ticked(_set(event, label, f" {word}"), label == labels.format_name(event))
        for label, word in words.items()
    ]
    return rows(choices[: len(LIVES)]) + rows(choices[len(LIVES) :])


def _days(event: Event, today: date) -> Keyboard:
    now = ticked(_set(event, _("When I press Start"), " now"), event.starts is None)
    waits = [
        _set(event, _("In {time}").format(time=duration(wait)), f" in {wait // MINUTE} min")
        for wait in _WAITS
    ]
    days = [today + timedelta(ahead) for ahead in range(_DAYS)]
    names = [_("Today"), *(format_date(day, "EEE d", spoken()) for day in days[1:])]
    dates = [_set(event, n, f"day={day.toordinal()}") for n, day in zip(names, days, strict=True)]
    return (now,), *rows(waits), *rows(dates)


def _hours(event: Event, day: date, zone: str, now: float) -> Keyboard:
    starts = {n: int(datetime.combine(day, time(n), zone_of(zone)).timestamp()) for n in _HOURS}
    return rows([button(event, f"{n}:00", f"at {at}") for n, at in starts.items() if at > now])


def _players(event: Event, first: int) -> Keyboard:
    present = [event.entrants[player] for player in still_in(event)]
    present.sort(key=lambda entrant: entrant.person.name.casefold())
    names = [
        _set(event, f"{number}. {short_name(entrant.person.name)}", f"confirm={entrant.key}")
        for number, entrant in enumerate(present[first : first + _NAMES_A_PAGE], first + 1)
    ]
    following = first + _NAMES_A_PAGE
    more = [_set(event, _("Next ›"), f"remove={following}")] if following < len(present) else []
    return rows(names) + rows(more)
