"""The words under a board: who must do what, what just happened, and who is playing."""

from bot.play import dealer, picker
from bot.play.events import Ended, Event, Opened, Played, Refused, Took
from bot.play.table import Stage, Table
from bot.play.terms import DAY
from bot.play.timer import ABANDONED_AFTER
from bot.screens import coaching
from bot.screens.screen import Bold, Text
from bot.screens.wording import (
    GAMES,
    count,
    duration,
    help_taken,
    lines,
    name,
    player,
    signed,
    win_name,
)
from core import Seat
from core.game import Ending, Result
from core.house_rules import Dice
from core.scoring import Win

_SHORT_NAME = 24


def caption(table: Table) -> Text:
    if table.stage is Stage.PLAYING:
        top = [_prompt(table), *_notes(table)]
        advising = table.coaching.stopped or coaching.shown_hint(table) is not None
        events = () if advising else table.events
    else:
        top = [_outcome(table), *_ratings(table)]
        events = tuple(event for event in table.events[-2:] if isinstance(event, Played))
    told = [_told(table, event) for event in events]
    return lines([*top, *([""] if told else []), *told, "", *_footer(table)])


def _prompt(table: Table) -> Text:
    game = table.game
    who = player(table, game.actor)
    if dealer.engine_seat(table) is game.actor:
        return *who, " is thinking…"
    if table.coaching.mistake:
        return *who, ", ", Bold(f"there is a better {game.roll}"), ". The picture shows it."
    if table.coaching.stopped:
        return *who, ", ", Bold("think again about the cube")
    if table.coaching.held:
        return *who, ", the coach is looking at that…"
    if game.doubled and table.panel == "pass":
        return *who, f", pass and lose {count(game.stake, 'point')}?"
    if game.doubled:
        return *who, ", you are ", Bold(f"doubled to {game.stake * 2}"), ". Take or pass?"
    if game.roll:
        return *who, " to play ", Bold(str(game.roll))
    verb = "name your roll" if game.rules.dice is Dice.NAMED else "roll"
    return *who, f", {verb} or double" if dealer.may_double(table) else f", {verb}"


def _notes(table: Table) -> list[Text]:
    game = table.game
    notes: list[Text] = []
    if mistake := table.coaching.mistake:
        notes += coaching.mistake_lines(mistake, table.notation(game.turn))
    elif (shown := coaching.shown_hint(table)) is not None:
        notes += coaching.hint_lines(table, shown)
    elif table.coaching.cube:
        notes += coaching.cube_lines(table.coaching.cube)
    elif table.draft:
        draft = picker.drafted(game, table.draft)
        left = ", ".join(map(str, draft.dice))
        so_far = picker.label(draft.steps, table.notation(game.turn))
        notes.append((f"So far {so_far}. Left: {left}",))
    if table.coaching.failed:
        notes.append(("I could not work out a hint. Please ask again.",))
    if offer := game.resignation:
        points = count(game.rules.points(offer.win) * game.stake, "point")
        what = Bold(f"offers to resign: {win_name(offer.win, game.rules)}, {points}")
        notes.append((*player(table, offer.seat, _SHORT_NAME), " ", what))
    return notes


def _told(table: Table, event: Event) -> Text:
    seat = event.result.winner if isinstance(event, Ended) else event.seat
    who = player(table, seat, _SHORT_NAME)
    match event:
        case Opened(throw=None):
            return *who, f" starts game {table.games}"
        case Opened(throw=(white, black)):
            return *who, f" won the opening throw, {max(white, black)} to {min(white, black)}"
        case Played(steps=()):
            return *who, f" could not play {event.roll}"
        case Played():
            play = picker.label(event.steps, table.notation(seat))
            return *who, f" played {event.roll}: {play}" + (" (forced)" if event.forced else "")
        case Took():
            return *who, f" took the cube at {event.value}"
        case Refused():
            return *who, " refused the resignation"
    assert isinstance(event, Ended)
    return *who, " ", Bold(f"won the game {_by(table, event.result)}")


def _by(table: Table, result: Result) -> str:
    points = count(result.points, "point")
    if result.ending is Ending.PASSED:
        return f"as the double was passed: {points}"
    kind = "" if result.win is Win.SINGLE else f"{win_name(result.win, table.terms.rules)}, "
    if result.ending is Ending.BORNE_OFF:
        return f"with a {kind}{points}" if kind else f"for {points}"
    return f"{'on time' if table.timed_out else 'by resignation'}: {kind}{points}"


def _outcome(table: Table) -> Text:
    if table.stage is Stage.UNPLAYED:
        return ("Time ran out before both players had moved. Cancelled, and not rated.",)
    if table.stage is Stage.UNSEEN:
        return ("Time ran out while I could not post here. Cancelled, and not rated.",)
    if table.stage is Stage.ABANDONED:
        return (f"Nobody moved for {duration(ABANDONED_AFTER)}. Closed, and not rated.",)
    result, match = table.game.result, table.match
    assert result
    who = ("🏆 ", name(table.person(result.winner)), " ")
    if match.length == 1:
        return *who, Bold(f"wins {_by(table, result).removeprefix('for ')}")
    if result.ending is Ending.FORFEITED:
        return *who, Bold(f"wins the match {'on time' if table.timed_out else 'by resignation'}")
    score = f"{match.score[result.winner]}–{match.score[result.winner.other]}"
    return *who, Bold(f"wins the match {score}"), f"\nThe last game was won {_by(table, result)}"


def _ratings(table: Table) -> list[Text]:
    changes: list[Text] = []
    for seat in Seat:
        if rating := table.players[seat].rating:
            before, after = map(round, rating)
            change = signed(after - before)
            changes.append((*player(table, seat, _SHORT_NAME), f": rating {after} ({change})"))
    return changes


def _footer(table: Table) -> list[Text | str]:
    match, clock = table.match, table.terms.clock
    between = f" {match.score[0]}–{match.score[1]} " if match.length > 1 else " vs "
    about = [GAMES[match.rules.variant]]
    if match.length > 1:
        about.append(f"match to {match.length}")
    if table.bot:
        about.append(f"{table.bot.level} level")
    about += help_taken(table.players)
    if not table.bot and not table.rated:
        about.append("unrated")
    if table.is_live and match.crawford:
        about.append("Crawford game: no cube")
    if table.is_live and 0 < clock < DAY:
        about.append(f"{duration(clock)} a turn")
    return [(*player(table, Seat.WHITE), between, *player(table, Seat.BLACK)), " · ".join(about)]
