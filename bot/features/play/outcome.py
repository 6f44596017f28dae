"""Say how a game or a match ended."""

from bot.base.language import _, ngettext
from bot.chat.text import SHORT_NAME, Text, name, phrase
from bot.tables.clock import ABANDONED_AFTER
from bot.tables.table import Stage, Table
from bot.ui.labels import duration, player, points, signed, win_name
from core import Seat
from core.game import Ending, Result
from core.scoring import Win


def outcome(table: Table) -> Text:
    if table.stage is Stage.UNPLAYED:
        return (_("Time ran out before each player had chosen a move. Cancelled, and not rated."),)
    if table.stage is Stage.UNSEEN:
        return (_("Time ran out while I could not post here. Cancelled, and not rated."),)
    if table.stage is Stage.ABANDONED:
        return phrase(
            _("Nobody moved for {time}. Closed, and not rated."), time=duration(ABANDONED_AFTER)
        )
    result, match = table.game.result, table.match
    assert result
    if match.length == 1:
        plain = (result.ending, result.win) == (Ending.BORNE_OFF, Win.SINGLE)
        text = _("{who} <b>wins {points}</b>") if plain else _("{who} <b>wins {how}</b>")
    elif result.ending is not Ending.FORFEITED:
        text = _("{who} <b>wins the match {score}</b>\nThe last game was won {how}")
    elif table.timed_out:
        text = _("{who} <b>wins the match on time</b>\nThe last game was won {how}")
    else:
        text = _("{who} <b>wins the match by resignation</b>")
    return phrase(
        text,
        who=name(table.person(result.winner)),
        points=points(result.points),
        how=how_won(table, result),
        score=f"{match.score[result.winner]}–{match.score[result.winner.other]}",
    )


def score_explained(table: Table) -> Text:
    """Tell a beginner why a game was worth more than one point, if it was."""
    result = table.game.result
    if not result or not table.bot or not table.bot.is_for_beginners:
        return ()
    if result.ending is not Ending.BORNE_OFF or result.win is Win.SINGLE:
        return ()
    text = _("A {win} is worth more than a plain win, as the loser has borne off nothing.")
    return (text.format(win=win_name(result.win, table.terms.rules)),)


def how_won(table: Table, result: Result) -> str:
    single = result.win is Win.SINGLE
    if result.ending is Ending.PASSED:
        text = _("as the double was passed: {points}")
    elif result.ending is Ending.BORNE_OFF:
        text = _("for {points}") if single else _("with a {win}, {points}")
    elif result.ending is Ending.FORFEITED:
        # It scores the most that was still possible, but nobody would call it a koks.
        text = _("on time: {points}") if table.timed_out else _("by resignation: {points}")
    else:
        text = _("by resignation: {points}") if single else _("by resignation: {win}, {points}")
    return text.format(win=win_name(result.win, table.terms.rules), points=points(result.points))


def club_news(table: Table) -> list[Text]:
    """Give the score between the two players, and any streak or change of leader."""
    news, seat = table.club_news, table.match.winner
    if not news or seat is None:
        return []
    about = {
        "winner": name(table.person(seat), SHORT_NAME),
        "loser": name(table.person(seat.other), SHORT_NAME),
        "score": f"{news.wins[seat]}–{news.wins[seat.other]}",
        "n": news.streak,
    }
    text = [_("Head to head: {winner} <b>{score}</b> {loser}")]
    if news.streak > 1:
        text.append(
            ngettext(
                "🔥 {winner} has won {n} in a row", "🔥 {winner} has won {n} in a row", news.streak
            )
        )
    if news.lead_taken:
        text.append(_("👑 {winner} takes first place on the leaderboard"))
    elif news.lead_lost:
        text.append(_("👑 {loser} loses first place on the leaderboard"))
    return [phrase(line, **about) for line in text]


def ratings(table: Table) -> list[Text]:
    changes: list[Text] = []
    for seat in Seat:
        if rating := table.players[seat].rating:
            before, after = map(round, rating)
            text, who = _("{who}: rating {rating} ({change})"), player(table, seat, SHORT_NAME)
            changes.append(phrase(text, who=who, rating=after, change=signed(after - before)))
    return changes
