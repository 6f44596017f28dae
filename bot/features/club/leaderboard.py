"""Build the screen of `/top`: the card, the same rows in words, and the buttons."""

from dataclasses import replace
from typing import NamedTuple

from bot.base.language import _, mark, ngettext, pgettext
from bot.chat.buttons import Button, Keyboard, command_button, rows
from bot.chat.screen import Screen
from bot.chat.text import Bold, Text, clipped, lines, name, phrase
from bot.features.club.ladders import SETTLED_AFTER, Standing
from bot.features.club.pages import LeaderboardPage, RankedPlayer, Selection
from bot.features.club.periods import Period, Season
from bot.ui import game_choice
from bot.ui.labels import GAMES, day, signed
from core import Variant
from renderer.scene import Leaderboard, Row

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_PERIODS = {Period.WEEK: mark("Week"), Period.MONTH: mark("Month"), Period.ALL: mark("All time")}
_LONGEST_NAME = 28
"""Eleven rows of these fit a caption, in every language."""


class OwnEntry(NamedTuple):
    """This is how the asker stands on the leaderboard of games outside any group."""

    standing: Standing | None
    listed: bool


class GamesOnOffer(NamedTuple):
    played: list[Variant]
    unfolded: bool
    """The asker has pressed the button for the rest of them."""


def leaderboard(
    selection: Selection,
    page: LeaderboardPage,
    current: Season,
    games: GamesOnOffer,
    own: OwnEntry | None = None,
) -> Screen:
    """Build a group's leaderboard or, with `own`, that of games outside any group."""
    game, when, note = _(GAMES[selection.variant]), _when(selection, page), _note(selection, page)
    if own:
        game = _("{game} · outside groups").format(game=game)
        note = note if page.entries else _("Nobody is listed yet.")
    text: list[Text | str] = [("🏆 ", Bold(game), f" · {when}"), ""]
    for above, entry in zip([None, *page.entries], page.entries, strict=False):
        if above and entry.row > above.row + 1:
            text.append("…")
        text.append(_line(entry))
    if note:
        text += ["", note] if page.entries else [note]
    figure = _("Rating") if selection.period is Period.ALL else _("Gain")
    # A card has the asker's row last, wherever its place is.
    entries = sorted(page.entries, key=lambda entry: not page.holds(entry))
    shown = tuple(replace(_row(each), alias="") if own else _row(each) for each in entries)
    card = Leaderboard(game, when, shown, (figure, _("Won–lost")), note, nameless=_("Player"))
    buttons = _keyboard(replace(selection, page=page.number), page, current, games)
    if own:
        text += ["", _about_the_asker(own)]
        buttons += _ways_to_be_listed(selection, own)
    return Screen(lines(text), buttons, card)


def _about_the_asker(own: OwnEntry) -> Text:
    if not own.standing:
        text = _("Games from /find and invitations earn this rating. Being listed is your choice.")
        return (text,)
    text = _("Your rating: <b>{rating}</b>")
    if not own.listed:
        text = _("Your rating: <b>{rating}</b>\nYou are listed only if you agree.")
    return phrase(text, rating=own.standing.figure)


def _ways_to_be_listed(selection: Selection, own: OwnEntry) -> Keyboard:
    label, word = (_("Hide me"), "hideme") if own.listed else (_("List me"), "listme")
    words = f"top {word} {selection.variant} {selection.period}"
    find = command_button(_("Find an opponent"), f"find {selection.variant}")
    return rows([command_button(label, words, in_place=True), find])


def season_name(number: int) -> str:
    return _("Season {number}").format(number=number)


def _when(selection: Selection, page: LeaderboardPage) -> str:
    if selection.period is Period.ALL:
        only = selection.season == Season()
        when = pgettext("heading", "All time") if only else season_name(selection.season.number)
    else:
        when = _("This week") if selection.period is Period.WEEK else _("This month")
    return f"{when} · {page.number}/{page.pages}" if page.pages > 1 else when


def _note(selection: Selection, page: LeaderboardPage) -> str:
    if selection.season.ended:
        return _("This season ended on {day}.").format(day=day(selection.season.ended))
    if not page.entries:
        return _("Nobody is on it yet. Games between two people here count.")
    if selection.period is not Period.ALL:
        return _("Ranked by rating gained.")
    if any(map(_is_provisional, page.entries)):
        return ngettext(
            "? Provisional: fewer than {n} match.",
            "? Provisional: fewer than {n} matches.",
            SETTLED_AFTER,
        ).format(n=SETTLED_AFTER)
    return ""


def _line(entry: RankedPlayer) -> Text:
    record, points = entry.form or entry.standing, entry.standing.points
    scored = ngettext("{n} pt", "{n} pts", points).format(n=points)
    return (
        f"{_MEDALS.get(entry.place, f'{entry.place}.')} ",
        name(entry.member.person, _LONGEST_NAME),
        " · ",
        Bold(_figure(entry) + "?" * _is_provisional(entry)),
        " · ",
        _("won {wins}, lost {losses}").format(wins=record.wins, losses=record.losses),
        *(() if entry.form else (" · ", scored)),
    )


def _row(entry: RankedPlayer) -> Row:
    record = entry.form or entry.standing
    return Row(
        entry.place,
        clipped(entry.member.person.name, 64),
        _figure(entry),
        f"{record.wins}–{record.losses}",
        _is_provisional(entry),
        entry.own,
        entry.member.person.handle,
    )


def _figure(entry: RankedPlayer) -> str:
    return signed(entry.score) if entry.form else f"{entry.score:.0f}"


def _is_provisional(entry: RankedPlayer) -> bool:
    return entry.standing.provisional and not entry.form


def _keyboard(
    selection: Selection, page: LeaderboardPage, current: Season, offer: GamesOnOffer
) -> Keyboard:
    """Offer only buttons that lead somewhere else, since the heading says where we are."""
    number = selection.season.number

    def to(
        label: str, period: Period = selection.period, word: str = "", **changes: object
    ) -> Button:
        where = {"game": selection.variant, "season": number, "page": 1} | changes
        # With no season named, an old message's button still means the current one.
        season = "" if where["season"] == current.number else f" season {where['season']}"
        words = f"top {where['game']} {period}{season} {where['page']} {word}"
        return command_button(label, words.strip(), in_place=True)

    turns = [(_("‹ Higher"), page.number - 1), (_("Lower ›"), page.number + 1)]
    paging = [to(label, page=n) for label, n in turns if 1 <= n <= page.pages]
    periods = [
        to(_("Season") if period is Period.ALL and number > 1 else _(label), period)
        for period, label in _PERIODS.items()
        if period is not selection.period and not selection.season.ended
    ]
    more = to(game_choice.more_label(), word=game_choice.MORE, page=page.number)
    games = game_choice.offered(
        lambda name, game: to(name, game=game),
        None if offer.unfolded else more,
        selection.variant,
        offer.played,
    )
    seasons = [
        to(season_name(n), Period.ALL, season=n)
        for n in sorted({number - 1, number + 1, current.number} - {number})
        if 1 <= n <= current.number
    ]
    if not page.entries and not selection.season.ended:
        games.append(command_button(_("Challenge a friend"), f"play {selection.variant}"))
    return (*rows(paging), *rows(periods), *rows(games), *rows(seasons))
