"""Build the screens of `/history`: a person's past matches, and one of them step by step."""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

from bot.base.language import _
from bot.chat.buttons import Button, command_button, rows
from bot.chat.intents import Person
from bot.chat.screen import File, Screen
from bot.chat.text import SHORT_NAME, Bold, Text, lines, name, phrase
from bot.features.history.replay import Moment, moment_scene, played
from bot.tables import picker
from bot.tables.events import Played
from bot.tables.table import Stage, Table
from bot.ui import run_words
from bot.ui.guide import first_steps
from bot.ui.labels import GAMES, LEVELS, day, player, points, win_name
from bot.ui.scenes import worth
from core import Seat, Variant
from core.actions import CubeAction, Move
from core.game import Ending
from core.scoring import Win

PAGE = 5
LEAP = 10


def owner_mark(person: Person) -> str:
    """Mark whose list a button turns. This guards nothing, as a list is always its presser's."""
    return f"{crc32(person.id.encode()):08x}"


def no_matches(private: bool, usual_game: Variant) -> Screen:
    text = _("You have no past matches yet.") if private else _("You have no past matches here.")
    return Screen((text,), first_steps(usual_game))


def match_list(
    person: Person, matches: Sequence[tuple[Table, Seat]], page: int, pages: int
) -> Screen:
    title = phrase(_("📜 <b>Past matches</b> · {who}"), who=name(person, SHORT_NAME))
    text: list[Text | str] = [title, ""]
    opening = []
    for number, (table, seat) in enumerate(matches, (page - 1) * PAGE + 1):
        sign, result = _result_for(table, seat)
        rival = name(table.person(seat.other), SHORT_NAME)
        against = phrase(_("vs {rival}"), rival=rival)
        text.append((f"{number}. {sign} ", Bold(result), " · ", *against))
        text += [f"{day(table.ended)} · {_terms(table)}", ""]
        opening.append(command_button(str(number), f"history {table.id}", in_place=True))
    text.append(_("Press a number to step through that match."))
    if pages > 1:
        text.append(_("Page {page} of {pages}").format(page=page, pages=pages))
    turning = [
        command_button(label, f"history {to} {owner_mark(person)}", in_place=True)
        for label, to in ((_("‹ Newer"), page - 1), (_("Older ›"), page + 1))
        if 1 <= to <= pages
    ]
    return Screen(lines(text), (*rows(opening), *rows(turning)))


def step_screen(
    table: Table, game: int, moments: Sequence[Moment], step: int, seen_from: Seat, link: str
) -> Screen:
    """Show one step. `link` opens the match in a private chat, if that is worth offering."""

    def go(label: str, way: str) -> Button:
        return command_button(label, f"history {table.id} {game} {step} {way}", in_place=True)

    def ask(label: str, what: str) -> Button:
        return command_button(label, f"history {table.id} {what}")

    games = [
        command_button(label.format(game=to), f"history {table.id} {to}", in_place=True)
        for label, to in ((_("‹ Game {game}"), game - 1), (_("Game {game} ›"), game + 1))
        if 1 <= to <= table.games
    ]
    asks = [ask(_("Animation"), f"gif {game}")]
    if table.games_finished:
        asks.append(ask(_("Review"), "review"))
    leave = command_button(_("My matches"), f"history {table.id} list", in_place=True)
    # The first two rows never change, so that a thumb can stay where it is.
    keyboard = (
        (go("◀", "back"), replace(go("▶", "next"), style="primary")),
        (go("⏮", "first"), go(f"−{LEAP}", "rewind"), go(f"+{LEAP}", "skip"), go("⏭", "last")),
        *rows(games),
        *rows([*asks, ask(_("Export"), "export"), leave]),
        *rows([Button(_("Open in private (its players)"), "", url=link)] if link else []),
    )
    moment = moments[step]
    told = _told(table, moment) if step else _opening(table, moment)
    text = [told, whereabouts(table, game, step, len(moments) - 1), "", *_footer(table)]
    return Screen(lines(text), keyboard, moment_scene(table, moment, seen_from))


def whereabouts(table: Table, game: int, step: int, last: int) -> str:
    place = _("Step {step} of {last}").format(step=step, last=last)
    return f"{_which_game(table, game)} · {place}" if table.games > 1 else place


def animation_screen(table: Table, game: int, end: Moment, content: bytes) -> Screen:
    which = [_which_game(table, game)] if table.games > 1 else []
    file = File(f"nardy-{table.id[:6]}-{game}.gif", content)
    return Screen(lines([_told(table, end), *which, "", *_footer(table)]), file=file)


def _which_game(table: Table, game: int) -> str:
    return _("Game {game} of {games}").format(game=game, games=table.games)


def _result_for(table: Table, seat: Seat) -> tuple[str, str]:
    winner = table.match.winner
    if winner is None:
        return "➖", _no_result(table)
    sign, verdict = ("🏆", _("Won")) if winner is seat else ("▫️", _("Lost"))
    return sign, f"{verdict}{' ' if table.timed_out else ', '}{_margin(table, seat)}"


def _no_result(table: Table) -> str:
    if table.stage is Stage.ABANDONED:
        return _("Abandoned, no result")
    return _("Cancelled, no result")


def _margin(table: Table, seat: Seat) -> str:
    match, result = table.match, table.game.result
    assert result
    if result.ending is Ending.FORFEITED:
        how = _("on time") if table.timed_out else _("resignation")
        return how if match.length > 1 else f"{how}, {points(result.points)}"
    if match.length > 1:
        return f"{match.score[seat]}–{match.score[seat.other]}"
    return points(result.points) if result.win is Win.SINGLE else win_name(result.win, match.rules)


def _terms(table: Table) -> str:
    about = [_(GAMES[table.terms.rules.variant])]
    if table.terms.length > 1:
        about.append(_("match to {length}").format(length=table.terms.length))
    if table.start:
        about.append(_("from a position"))
    if table.bot:
        about.append(_(LEVELS[table.bot.level]))
    return " · ".join(about)


def _footer(table: Table) -> list[Text | str]:
    white, black = (player(table, seat, SHORT_NAME) for seat in Seat)
    return [(*white, " – ", *black), f"{day(table.ended)} · {_terms(table)}"]


def _opening(table: Table, moment: Moment) -> Text:
    assert moment.match.game
    return phrase(_("{who} to start"), who=player(table, moment.match.game.turn, SHORT_NAME))


def _play(table: Table, event: Played, who: Text) -> Text:
    text = _("{who} plays <b>{roll}</b>: {play}")
    if not event.steps:
        text = _("{who} cannot play <b>{roll}</b>")
    play = picker.label(event.steps, table.notation(event.seat))
    line = phrase(text, who=who, roll=run_words.dice_played(event), play=play)
    return lines([line, *run_words.stop(table, event)])


def _told(table: Table, moment: Moment) -> Text:
    game, action = moment.match.game, moment.action
    assert game
    who = player(table, game.actor, SHORT_NAME)
    match action:
        case Move():
            return _play(table, played(game, action), who)
        case CubeAction.DOUBLE:
            return phrase(_("{who} <b>doubles to {value}</b>"), who=who, value=game.stake * 2)
        case CubeAction.TAKE:
            return phrase(_("{who} <b>takes the cube</b>"), who=who)
        case CubeAction.PASS:
            return phrase(_("{who} <b>passes</b>"), who=who)
    if not game.result:
        return (Bold(_no_result(table)),)
    winner = game.result.winner
    who = player(table, winner, SHORT_NAME)
    if moment.match.winner is None:
        return phrase(
            _("{who} <b>wins the game</b>\n{how}"), who=who, how=worth(table, game.result)
        )
    how = _margin(table, winner)
    if table.terms.length == 1 and game.result.ending is Ending.RESIGNED:
        how += f" ({_('resignation')})"
    return phrase(_("🏆 {who} <b>wins</b>: {how}"), who=who, how=how)
