"""Build the screen of `/stats`: the card, and the same figures in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.base.language import _, figure, mark, ngettext
from bot.chat.buttons import Button, Keyboard, command_button, rows
from bot.chat.intents import Person
from bot.chat.screen import Screen
from bot.chat.text import Text, clipped, lines, name, phrase
from bot.features.club.careers import Career, Record, Rival, tag
from bot.features.club.ladders import SETTLED_AFTER, Standing
from bot.features.club.wins import Way
from bot.ui import game_choice
from bot.ui.figures import rating_words
from bot.ui.game_words import GAME_WORDS
from bot.ui.guide import play_the_bot
from bot.ui.labels import GAMES, LEVELS, WINS, signed
from core import Variant
from renderer.scene import StatsCard

_NONE = "—"
_ON_TIME = mark("on time")
_ENDINGS = {Way.PASSED: mark("double passed"), Way.FORFEITED: mark("forfeit")}


@dataclass(frozen=True, slots=True)
class PlayerStats:
    """These are one player's figures in one game. Only the rating is limited to this season."""

    person: Person
    variant: Variant
    season: int
    outside: bool
    career: Career | None
    standing: Standing | None
    place: int | None
    players: int
    rivals: list[Rival]
    titles: int = 0
    """They have won so many of this group's tournaments, in any game."""

    @property
    def record(self) -> Record:
        return self.career.record(self.variant) if self.career else Record()


def stats_screen(stats: PlayerStats, *, unfolded: bool) -> Screen:
    """Build the screen. Once `unfolded`, it has a button for each game that they have played."""
    standing, subtitle = stats.standing, _subtitle(stats)
    parts: list[list[Text | str]] = [
        [("📊 ", name(stats.person, 40), f" · {subtitle}"), *_rating(stats), *_titles(stats)],
        list(_against_people(stats.record, stats.variant)),
        list(_skill(stats.record)),
        list(_head_to_head(stats.rivals)),
    ]
    card = StatsCard(
        clipped(stats.person.name, 64),
        subtitle,
        (standing or Standing()).figure,
        " · ".join(filter(None, (_note(stats), _title_count(stats)))),
        standing.history if standing else (),
        _tiles(stats.record, stats.variant),
        _("The chart begins with the first rated game."),
        alias="" if stats.outside else stats.person.handle,
    )
    text = [line for part in parts if part for line in ("", *part)][1:]
    return Screen(lines(text), _keyboard(stats, unfolded), card)


def _subtitle(stats: PlayerStats) -> str:
    game = _(GAMES[stats.variant])
    if stats.outside:
        return _("{game} · outside groups").format(game=game)
    if stats.season > 1:
        return _("{game} · season {number}").format(game=game, number=stats.season)
    return game


def _note(stats: PlayerStats) -> str:
    if not stats.standing:
        return _("Starting rating")
    return _place(stats) or (_("Provisional") if stats.standing.provisional else "")


def _titles(stats: PlayerStats) -> list[str]:
    return (
        [_("🏆 Tournaments: {titles}").format(titles=_title_count(stats))] if stats.titles else []
    )


def _title_count(stats: PlayerStats) -> str:
    n = stats.titles
    return ngettext("{n} title", "{n} titles", n).format(n=n) if n else ""


def _place(stats: PlayerStats) -> str:
    if not stats.place:
        return ""
    return _("Place {place} of {players}").format(place=stats.place, players=stats.players)


def _rating(stats: PlayerStats) -> Iterator[Text | str]:
    if not (standing := stats.standing):
        if stats.outside:
            yield _("No rating yet. Invite a friend with /play to get one.")
            yield _("For your figures in a group, send /stats there.")
        else:
            yield _("No rating yet. Games between two people here count.")
        return
    rating = phrase(_("Rating <b>{rating}</b>"), rating=standing.figure)
    yield (*rating, f" · {_place(stats)}") if stats.place else rating
    history = standing.history
    if matches := len(history) - 1:
        yield ngettext(
            "{change} in {n} rated match · peak {peak:.0f}",
            "{change} in {n} rated matches · peak {peak:.0f}",
            matches,
        ).format(change=signed(history[-1] - history[0]), n=matches, peak=max(history))
    if standing.provisional:
        left = SETTLED_AFTER - standing.wins - standing.losses
        yield ngettext(
            "? Provisional for {n} more match.", "? Provisional for {n} more matches.", left
        ).format(n=left)


def _against_people(record: Record, variant: Variant) -> Iterator[Text | str]:
    if not (played := record.score.played):
        return
    yield phrase(
        _("<b>Against people</b>, all time: won {wins} ({share:.0%}), lost {losses}"),
        share=record.score.wins / played,
        **record.score._asdict(),
    )
    n = abs(record.streak)
    if record.streak > 0:
        now = ngettext("Streak: {n} win", "Streak: {n} wins", n).format(n=n)
    else:
        now = ngettext("Streak: {n} loss", "Streak: {n} losses", n).format(n=n)
    if n := record.best_streak:
        now += " · " + ngettext("best: {n} win", "best: {n} wins", n).format(n=n)
    yield now
    names = {
        Way(win): text for win, text in {**WINS, **GAME_WORDS[variant].wins}.items()
    } | _ENDINGS
    counts = {names[way]: record.ways.get(way, 0) for way in Way} | {_ON_TIME: record.on_time}
    counts[names[Way.FORFEITED]] -= record.on_time
    if ways := [f"{_(way)} ×{count}" for way, count in counts.items() if count]:
        yield _("Games won: {ways}").format(ways=", ".join(ways))


def _skill(record: Record) -> Iterator[Text | str]:
    if record.against_bot.played:
        text = _("<b>Against the bot</b>: won {wins}, lost {losses}")
        yield phrase(text, **record.against_bot._asdict())
    if record.beaten:
        yield _("Strongest level beaten unaided: {level}").format(level=_(LEVELS[record.beaten]))
    if record.performance:
        text = ngettext(
            "<b>Error rate</b> {rate} in {n} reviewed game. Lower is better.",
            "<b>Error rate</b> {rate} in {n} reviewed games. Lower is better.",
            record.reviewed,
        )
        yield phrase(text, rate=figure(record.performance.error_rate, ".1f"), n=record.reviewed)
        if record.tally.level:
            yield rating_words(record.tally)
    elif record.score.played or record.against_bot.played:
        yield _("For an error rate, /review a game without hints or take-backs.")


def _head_to_head(rivals: list[Rival]) -> Iterator[Text | str]:
    if rivals:
        yield phrase(_("<b>Head to head</b>"))
    for person, score in rivals:
        yield phrase(_("{wins}–{losses} vs {who}"), who=name(person, 28), **score._asdict())


def _tiles(record: Record, variant: Variant) -> tuple[tuple[str, str], ...]:
    big = sum(record.ways.get(way, 0) for way in (Way.MARS, Way.HOME_MARS, Way.KOKS))
    rate = figure(record.performance.error_rate, ".1f") if record.performance else _NONE
    return (
        (f"{record.score.wins}–{record.score.losses}", _("Against people")),
        (signed(record.streak) if record.streak else _NONE, _("Current streak")),
        (str(record.best_streak), _("Best streak")),
        (str(big), _(GAME_WORDS[variant].big_wins)),
        (rate, _("Error rate")),
        (_(LEVELS[record.beaten]).capitalize() if record.beaten else _NONE, _("Best bot beaten")),
    )


def _keyboard(stats: PlayerStats, unfolded: bool) -> Keyboard:
    if not stats.career:
        invite = command_button(_("Challenge a friend"), f"play {stats.variant}")
        return (*rows([invite, play_the_bot(stats.variant)]),)

    def to(label: str, words: str) -> Button:
        return command_button(label, f"stats {words} #{tag(stats.person)}", in_place=True)

    games = [game for game in Variant if game in stats.career.records]
    more = to(game_choice.more_label(), f"{stats.variant} {game_choice.MORE}")
    return rows(game_choice.offered(to, None if unfolded else more, stats.variant, games))
