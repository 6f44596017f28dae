"""Describe an event for the renderer: its entries, its bracket or table, and its podium."""

from collections.abc import Collection

from bot.base.language import _
from bot.chat.text import clipped
from bot.features.tournament import labels
from bot.features.tournament.draw import left_after_a_round
from bot.features.tournament.event import ROUND_ROBIN, Encounter, Event, Phase, Round
from bot.features.tournament.standings import champion, contenders, placings, podium, tallies
from bot.ui.labels import GAMES, day
from renderer.events import (
    Bracket,
    Competitor,
    EntryList,
    Mark,
    Podium,
    Standings,
    StandingsRow,
    Tie,
)

_MOST_ON_A_STEP = 3


def of_event(event: Event, live: Collection[str]) -> EntryList | Bracket | Standings:
    """Picture an event as it stands. `live` has the ids of the tables that are being played."""
    if not event.rounds:
        return _entries(event)
    return _bracket(event, live) if event.lives == 1 else _standings(event)


def of_podium(event: Event) -> Podium | None:
    steps = tuple(
        tuple(_competitor(event, player) for player in step[:_MOST_ON_A_STEP])
        for step in podium(event)
    )
    subtitle = f"{_(GAMES[event.terms.rules.variant])} · {day(event.ended)}"
    return Podium(labels.format_name(event), subtitle, steps, _("Player")) if steps else None


def _heading(event: Event) -> tuple[str, str]:
    game = _(GAMES[event.terms.rules.variant])
    return labels.format_name(event), f"{game} · {labels.state(event)}"


def _competitor(event: Event, player: int) -> Competitor:
    person = event.entrants[player].person
    return Competitor(player + 1, clipped(person.name, 64), person.handle)


def _entries(event: Event) -> EntryList:
    everyone = tuple(_competitor(event, player) for player in range(len(event.entrants)))
    ticked = tuple(n for n, each in enumerate(event.entrants, 1) if event.has_checked_in(each))
    notes = {Phase.OPEN: _("Press Join to play."), Phase.CHECK_IN: _("Check in to play.")}
    note = notes.get(event.phase, "")
    return EntryList(*_heading(event), everyone, ticked, note, _("Player"))


def _bracket(event: Event, live: Collection[str]) -> Bracket:
    def ties(round_: Round) -> list[Tie]:
        played = [_tie(event, each, each.table in live) for each in round_.encounters]
        byes = [Tie((_competitor(event, each),), (_("bye"),), each + 1) for each in round_.byes]
        return sorted(played + byes, key=lambda tie: tie.players[0].number)

    headings = [labels.round_name(event, n) for n in range(1, len(event.rounds) + 1)]
    left = len(contenders(event)) - len(event.undecided) if event.is_live else 0
    while left > 1:
        stage = labels.stage_name(left // 2) if left.bit_count() == 1 else ""
        headings.append(stage or _("Round {n}").format(n=len(headings) + 1))
        left = left_after_a_round(left)
    winner = None if (player := champion(event)) is None else _competitor(event, player)
    rounds = tuple(tuple(ties(round_)) for round_ in event.rounds)
    return Bracket(*_heading(event), rounds, tuple(headings), winner, _("Player"))


def _tie(event: Event, encounter: Encounter, live: bool) -> Tie:
    players = tuple(_competitor(event, player) for player in encounter.players)
    if not encounter.over:
        return Tie(players, live=live)
    signs = ("+" if player == encounter.winner else "−" for player in encounter.players)
    winner = None if encounter.winner is None else encounter.winner + 1
    return Tie(players, tuple(map(str, encounter.score or signs)), winner)


def _standings(event: Event) -> Standings:
    tally, rows = tallies(event), []
    all_play_all = event.lives == ROUND_ROBIN
    to_come = event.scheduled_rounds - len(event.rounds) if all_play_all else 0
    for place, player in placings(event):
        own = tally[player]
        played = (Mark.NONE if m is Mark.PLAYING and not event.is_live else m for m in own.marks)
        marks = (*played, *[Mark.NONE] * to_come)
        figure = own.wins if all_play_all else event.lives - own.losses
        out = not all_play_all and not figure
        rows.append(StandingsRow(place, _competitor(event, player), marks, figure, out))
    legend = (
        (Mark.WON, _("won")),
        (Mark.LOST, _("lost")),
        (Mark.PLAYING, _("playing")),
        (Mark.WALKOVER, _("walkover")),
        (Mark.ABSENT, _("absent")),
        (Mark.BYE, _("bye")),
        (Mark.LATE, _("late")),
    )
    final = event.phase is Phase.FINISHED and champion(event) is not None
    return Standings(*_heading(event), tuple(rows), event.lives, legend, final, _("Player"))
