"""Write the words under a board: who must do what, what just happened, and who is playing."""

from bot.base.language import _
from bot.base.time import DAY
from bot.chat.text import Text, lines, phrase
from bot.engine.levels import Level
from bot.features.play.outcome import how_won, outcome, ratings
from bot.tables import dealer, picker
from bot.tables.events import Ended, Event, Opened, Played, Refused, Took
from bot.tables.seat_options import SeatAction, seat_options
from bot.tables.table import Coaching, Stage, Table, Viewer
from bot.ui import advice
from bot.ui.labels import GAMES, LEVELS, help_taken, player, points, versus, win_name
from bot.ui.terms_labels import clock_words
from core import Seat, Step
from core.dice import seed_hash
from core.game import Ending
from core.games import GAME_SPECS
from core.house_rules import Dice
from core.notation import paths
from core.position import BAR, OFF
from core.scoring import Win

_SHORT_NAME = 24


def caption(table: Table, viewer: Viewer, *, ping: bool = False) -> Text:
    if table.stage is Stage.PLAYING:
        top = [prompt(table, ping), *_advice(table), *notices(table)]
        advising = table.coaching.stopped or advice.shown_hint(table) is not None
        events = () if advising else _worth_telling(table.events)
        # A game against the bot has no card on which to show it.
        unseen = table.bot and not table.players[0].has_moved
        dice = promise(table) if unseen else []
    else:
        trophy = () if table.match.winner is None else ("🏆 ",)
        top = [(*trophy, *outcome(table)), *ratings(table)]
        events = tuple(event for event in table.events[-2:] if isinstance(event, Played))
        dice = proof(table)
    told = [event_line(table, event, viewer) for event in events]
    return lines(
        [*top, *([""] if told else []), *told, "", *_for_a_beginner(table), *footer(table), *dice]
    )


def _worth_telling(events: tuple[Event, ...]) -> tuple[Event, ...]:
    """Keep only the last play and the result of a game that is over."""
    openings = (at for at, event in enumerate(events) if isinstance(event, Opened))
    return events[max(0, max(openings, default=0) - 2) :]


def prompt(table: Table, ping: bool) -> Text:
    game = table.game
    return phrase(
        _asking(table),
        who=player(table, game.actor, ping=ping),
        roll=game.roll,
        stake=points(game.stake),
        doubled=game.stake * 2,
    )


def _asking(table: Table) -> str:
    game = table.game
    if dealer.engine_seat(table) is game.actor:
        return _("{who} is thinking…")
    if table.coaching.mistake:
        return _("{who}, <b>there is a better {roll}</b>. The picture shows it.")
    if table.coaching.stopped:
        return _("{who}, <b>think again about the cube</b>")
    if table.coaching.held:
        return _("{who}, the coach is looking at that…")
    if game.doubled and table.panel == "pass":
        return _("{who}, pass and lose {stake}?")
    if game.doubled:
        return _("{who}, you are <b>doubled to {doubled}</b>. Take or pass?")
    if game.roll:
        return _("{who} to play <b>{roll}</b>")
    may = seat_options(table, game.actor).actions
    if SeatAction.ROLL in may:
        return _("{who}, roll or double")
    if SeatAction.DOUBLE in may:
        return _("{who}, name your roll or double")
    return _("{who}, name your roll")


def _advice(table: Table) -> list[Text]:
    game = table.game
    notes: list[Text] = []
    if mistake := table.coaching.mistake:
        notes += advice.mistake_lines(mistake, table.notation(game.turn))
    elif (shown := advice.shown_hint(table)) is not None:
        notes += advice.hint_lines(table, shown)
    elif table.coaching.cube:
        notes += advice.cube_lines(table.coaching.cube)
    elif table.draft:
        draft = picker.settled(game, table.draft)
        whole = dealer.turn_of(game).is_whole(draft)
        text = _("Your play: {play}. Confirm it?") if whole else _("So far {play}. Left: {dice}")
        so_far = picker.label(draft.steps, table.notation(game.turn))
        notes.append(phrase(text, play=so_far, dice=", ".join(map(str, draft.dice))))
    return notes


def notices(table: Table) -> list[Text]:
    """Tell of a hint that failed, and of an offer to resign."""
    game = table.game
    notes: list[Text] = []
    if table.coaching.failed:
        notes.append((_("I could not work out a hint. Please ask again."),))
    if offer := game.resignation:
        notes.append(
            phrase(
                _("{who} <b>offers to resign: {win}, {points}</b>"),
                who=player(table, offer.seat, _SHORT_NAME),
                win=win_name(offer.win, game.rules),
                points=points(game.rules.points(offer.win) * game.stake),
            )
        )
    return notes


def _for_a_beginner(table: Table) -> list[str]:
    """Say what to do on the first board, and why a game was worth more than a point."""
    if not table.bot or table.bot.level is not Level.BEGINNER:
        return []
    game = table.game
    if table.stage is not Stage.PLAYING:
        result = game.result
        if result and result.ending is Ending.BORNE_OFF and result.win is not Win.SINGLE:
            return [_("A win is worth more when the loser has borne off nothing: /rules"), ""]
    elif game.roll and not table.players[0].has_moved and table.coaching == Coaching():
        aim = _("Take your checkers round the board and off it first (/rules).")
        return [f"{aim} {_example(table)}", ""]
    return []


def _example(table: Table) -> str:
    """Explain a move from the buttons, since the games and the numberings run different ways."""
    game = table.game
    notation, draft = table.notation(game.turn), picker.drafted(game, table.draft)
    for pick in picker.picks(dealer.turn_of(game), draft, notation):
        for start, end, *_after_a_hit in paths(pick.play.steps[len(draft.steps) :]):
            if start != BAR and end != OFF:
                text = _("Tap a move: {start}→{end} takes a checker from point {start} to {end}.")
                return text.format(start=notation.name(start), end=notation.name(end))
    return _("Tap a move.")


def event_line(table: Table, event: Event, viewer: Viewer) -> Text:
    seat = event.result.winner if isinstance(event, Ended) else event.seat

    def told(text: str, **values: object) -> Text:
        return phrase(text, who=player(table, seat, _SHORT_NAME), **values)

    match event:
        case Opened(throw=None):
            return told(_("{who} starts game {n}"), n=table.games)
        case Opened(throw=(white, black)):
            text = _("{who} won the opening throw, {high} to {low}")
            return told(text, high=max(white, black), low=min(white, black))
        case Played(steps=()):
            return told(_("{who} could not play {roll}"), roll=event.roll)
        case Played(forced=True):
            text = _("{who} played {roll}: {play} (forced)")
            return told(text, roll=event.roll, play=_play(table, event, viewer))
        case Played():
            text = _("{who} played {roll}: {play}")
            return told(text, roll=event.roll, play=_play(table, event, viewer))
        case Took():
            return told(_("{who} took the cube at {value}"), value=event.value)
        case Refused():
            return told(_("{who} refused the resignation"))
    assert isinstance(event, Ended)
    return told(_("{who} <b>won the game {how}</b>"), how=how_won(table, event.result))


def _play(table: Table, played: Played, viewer: Viewer) -> str:
    """Write a play. A player's own board keeps their numbers, for the opponent's plays too."""
    if viewer is None or viewer is played.seat:
        return picker.label(played.steps, table.notation(played.seat))
    across = GAME_SPECS[table.terms.rules.variant].across

    def seen(point: int) -> int:
        return point if point in (BAR, OFF) else across(point)

    steps = [Step(seen(step.start), seen(step.end), step.hit) for step in played.steps]
    return picker.label(steps, table.notation(viewer))


def footer(table: Table) -> list[Text | str]:
    match, terms = table.match, table.terms
    about = [_(GAMES[match.rules.variant])]
    players = versus(table)
    if match.length > 1:
        about.append(_("match to {n}").format(n=match.length))
        score = f" {match.score[0]}–{match.score[1]} "
        players = (*player(table, Seat.WHITE), score, *player(table, Seat.BLACK))
    if table.bot:
        about.append(_("{level} level").format(level=_(LEVELS[table.bot.level])))
    about += help_taken(table.players)
    if not table.bot and not table.rated:
        about.append(_("unrated"))
    if table.is_live and match.crawford:
        about.append(_("Crawford game: no cube"))
    if table.is_live and (terms.match_clock or 0 < terms.clock < DAY):
        about.append(clock_words(terms).lower())
    return [players, " · ".join(about)]


def promise(table: Table) -> list[Text]:
    if table.terms.rules.dice is Dice.NAMED:
        return []
    return [phrase(_("Dice hash (/dice): <code>{hash}</code>"), hash=seed_hash(table.seed))]


def proof(table: Table) -> list[Text]:
    if table.terms.rules.dice is Dice.NAMED or table.is_live:
        return []
    return [phrase(_("Dice seed (/dice): <code>{seed}</code>"), seed=table.seed)]
