"""Word an event's format, state and results, for all of its messages."""

from collections.abc import Iterator, Sequence

from bot.base.language import _, ngettext
from bot.chat.text import Name, Text, listed, name, phrase
from bot.features.tournament.event import (
    FEWEST,
    LEAGUE_ROUND,
    ROUND_ROBIN,
    Encounter,
    Event,
    Phase,
    Status,
)
from bot.features.tournament.standings import placings, podium, tallies
from bot.ui.labels import GAMES, duration

_NAME = 16
_MOST_ON_A_STEP = 4
_MEDALS = "🥇🥈🥉"


def format_name(event: Event) -> str:
    if event.lives == ROUND_ROBIN:
        return _("Slow league") if event.is_slow else _("Round robin")
    return lives_name(event.lives)


def lives_name(lives: int) -> str:
    return _("Knock-out") if lives == 1 else lives_count(lives)


def lives_count(lives: int) -> str:
    return ngettext("{n} life", "{n} lives", lives).format(n=lives)


def players_count(n: int) -> str:
    return ngettext("{n} player", "{n} players", n).format(n=n)


def title(event: Event) -> str:
    return f"{format_name(event)} · {_(GAMES[event.terms.rules.variant]).lower()}"


def heading(about: str) -> Text:
    return phrase(_("🏆 <b>Tournament</b>: {format}"), format=about.lower())


def how_it_works(event: Event) -> str:
    if event.lives == 1:
        return _("Lose once, and you are out.")
    if event.lives != ROUND_ROBIN:
        return _("Each loss costs a life, and the last one left wins.")
    if event.is_slow:
        return _("All play all. A round opens every {time} at the latest.").format(
            time=duration(LEAGUE_ROUND)
        )
    return _("All play all, and the most wins take the title.")


def round_name(event: Event, number: int) -> str:
    if event.lives == ROUND_ROBIN and number > event.scheduled_rounds:
        return _("Play-off")
    round_ = event.rounds[number - 1]
    if event.lives == 1 and not round_.byes and (stage := stage_name(len(round_.encounters))):
        return stage
    return _("Round {n}").format(n=number)


def stage_name(matches: int) -> str:
    return {1: _("Final"), 2: _("Semi-finals"), 4: _("Quarter-finals")}.get(matches, "")


def state(event: Event) -> str:
    """Say in a few words how an event stands."""
    if event.phase is Phase.RUNNING and event.rounds:
        return round_name(event, len(event.rounds))
    return {
        Phase.OPEN: _("Open for entries"),
        Phase.CHECK_IN: _("Check-in"),
        Phase.RUNNING: _("Under way"),
        Phase.FINISHED: _("Finished"),
    }.get(event.phase, _("Cancelled"))


def why_off(event: Event) -> str:
    if event.phase is Phase.TOO_FEW:
        return _("Cancelled: fewer than {n} players checked in.").format(n=FEWEST)
    if event.phase is Phase.EXPIRED:
        return _("Cancelled: nobody pressed Start within a day.")
    return _("The tournament is cancelled.")


def who(event: Event, player: int) -> Name:
    return name(event.entrants[player].person, _NAME)


def encounter_line(event: Event, encounter: Encounter, *, live: bool) -> Text:
    """Tell of one match. Its winner comes first."""
    one, other = encounter.players
    if encounter.winner == other:
        one, other = other, one
    pair = {"one": who(event, one), "other": who(event, other)}
    if not encounter.over:
        sign = "▶️" if live else "⏳" if event.is_live else "✖️"
        return phrase(sign + " {one} – {other}", **pair)
    if encounter.winner is None:
        return phrase(_("✖️ {one} – {other}: neither came"), **pair)
    if not encounter.score:
        return phrase(_("✅ {one} beat {other} by walkover"), **pair)
    scores = dict(zip(encounter.players, encounter.score, strict=True))
    score = f"{scores[one]}–{scores[other]}"
    return phrase("✅ {one} <b>{score}</b> {other}", score=score, **pair)


def bye_line(event: Event, players: Sequence[int]) -> Text:
    return phrase(_("☕ Bye: {who}"), who=listed(who(event, player) for player in players))


def standings_lines(event: Event) -> Iterator[Text]:
    tally = tallies(event)
    notes = {
        Status.WITHDRAWN: _("withdrew"),
        Status.REMOVED: _("removed"),
    }
    for place, player in placings(event):
        own, status = tally[player], event.entrants[player].status
        hearts = "♥" * (event.lives - own.losses) if event.lives > 1 else ""
        parts = f"{own.wins}–{own.losses}", notes.get(status, hearts)
        yield f"{place}. ", who(event, player), " · " + " · ".join(filter(None, parts))


def podium_lines(event: Event, *, ping: bool = False) -> list[Text]:
    if not (steps := podium(event)):
        return [phrase(_("<b>The tournament ends with no champion.</b> Too many were absent."))]
    [champion], *others = steps
    winner = name(event.entrants[champion].person, 32, ping=ping)
    text = [phrase(_("🏆 <b>Champion</b>: {who}"), who=winner)]
    for medal, players in zip(_MEDALS[1:], others, strict=True):
        if players:
            named, rest = players[:_MOST_ON_A_STEP], players[_MOST_ON_A_STEP:]
            names = listed(who(event, player) for player in named)
            text.append((f"{medal} ", *names, f" +{len(rest)}" * bool(rest)))
    return text
