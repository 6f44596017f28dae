"""Write the words under a board: who must do what, what just happened, and who is playing."""

from bot.base.language import _
from bot.base.time import DAY
from bot.chat.screen import LONGEST_CAPTION
from bot.chat.text import SHORT_NAME, Text, length, lines, phrase
from bot.features.play import levels, move_buttons, tips
from bot.features.play.event_lines import event_line
from bot.features.play.outcome import club_news, outcome, ratings, score_explained
from bot.rooms.profiles import Profile, Tip
from bot.tables import dealer, picker
from bot.tables.events import Ended, Opened, Played, of_latest_game
from bot.tables.seat_options import SeatAction, seat_options
from bot.tables.table import Stage, Table, Viewer
from bot.ui import advice, run_words
from bot.ui.figures import cube_figures, mistake_figures, play_figures
from bot.ui.labels import GAMES, LEVELS, help_taken, player, points, versus, win_name
from bot.ui.terms_labels import clock_words
from core import Seat
from core.dice import Run
from core.house_rules import Dice
from core.numbering import Numbering

_MOST_TOLD = 3
_ROOM = LONGEST_CAPTION - 100
"""The rest is left for a line that the board or an adapter may add."""


def caption(table: Table, viewer: Viewer, mover: Profile | None, *, ping: bool = False) -> Text:
    """Write a board's caption. `mover` is the profile of the player on turn, if they move here."""
    if table.stage is not Stage.PLAYING:
        return _afterwards(table, viewer)
    top = [prompt(table, ping), *_run(table), *_last_game(table, viewer)]
    top += [*_advice(table), *notices(table)]
    if table.coaching.stopped or advice.shown_hint(table) is not None:
        return lines([*top, *_short_footer(table)])
    told = _this_game(table, viewer)
    about = [] if mover and _tips_need_the_room(table, mover) else _short_footer(table)
    bottom = [*about, *(_guidance(table, mover) if mover else [])]
    while len(told) > 1 and length(lines([*top, *told, *bottom])) > _ROOM:
        del told[0]
    return lines([*top, *told, *bottom])


def _run(table: Table) -> list[Text]:
    """Say what is left of a run when the prompt does not, or that a double does not run yet."""
    game = table.game
    if isinstance(game.roll, Run) and not _awaits_a_play(table):
        return [run_words.to_play(table, game.roll, player(table, game.turn, SHORT_NAME))]
    matters = game.roll.is_double if game.roll else game.rules.dice is Dice.NAMED
    if game.plain_rolls and matters:
        return [(_("Doubles run only from a player's fourth roll."),)]
    return []


def _awaits_a_play(table: Table) -> bool:
    return dealer.engine_seat(table) is not table.game.actor and not table.coaching.held


def _afterwards(table: Table, viewer: Viewer) -> Text:
    trophy = () if table.match.winner is None else ("🏆 ",)
    last = (event for event in table.events[-2:] if isinstance(event, Played))
    told = [event_line(table, event, table.numbered_for(viewer)) for event in last]
    text: list[Text | str] = [(*trophy, *outcome(table)), *club_news(table), *ratings(table)]
    text += ["", *told, *([""] if told else []), *footer(table)]
    if explained := score_explained(table):
        text += ["", explained]
    if (offer := levels.offer(table)) and offer.question:
        text += ["", offer.question]
    return lines(text)


def _last_game(table: Table, viewer: Viewer) -> list[Text]:
    if not (result := table.unseen_result(viewer)):
        return []
    return [("🏁 ", *event_line(table, Ended(result), table.numbered_for(viewer)))]


def _this_game(table: Table, viewer: Viewer) -> list[Text | str]:
    """Tell what has just happened in the game on the picture, down to its last few turns."""
    events = of_latest_game(table.events)
    if any(player.guided for player in table.players):
        # A newcomer would take the opening throw for one more roll to play.
        events = tuple(event for event in events if not isinstance(event, Opened))
    told = [event_line(table, event, table.numbered_for(viewer)) for event in events[-_MOST_TOLD:]]
    if any(isinstance(event, Played) and not event.inherited for event in events[:-_MOST_TOLD]):
        return [_("Turns with no choice played themselves:"), *told]
    return [*told]


def _tips_need_the_room(table: Table, mover: Profile) -> bool:
    """Say whether a tip replaces the name of the game and the level, which the player has seen."""
    one_game = table.bot and table.match.length == 1
    return bool(one_game and table.players[0].has_moved and tips.due(table, mover))


def _guidance(table: Table, mover: Profile) -> list[str]:
    """Give a newcomer's tips, and say what the buttons below do."""
    if dealer.engine_seat(table) is not None:
        return []
    if SeatAction.MOVE not in seat_options(table, table.game.actor).actions:
        return []
    first = Tip.AIM in mover.tips_to_come and not table.draft
    taps = move_buttons.what_a_tap_does(table, confirms=mover.confirms, with_example=first)
    return [*_renumbered(table), *tips.lines(table, mover), *taps]


def _renumbered(table: Table) -> list[str]:
    """Explain the first board on which a newcomer's own move has other numbers than its button."""
    moved = [player for player in table.players if player.has_moved]
    shared = table.viewer(table.game.actor) is None and table.terms.numbering is Numbering.OWN
    if table.bot or not shared or len(moved) != 1 or not moved[0].new_to_bearing_off:
        return []
    return [_("The points are numbered for the player on turn, from 24 down to their home.")]


def prompt(table: Table, ping: bool) -> Text:
    game, who = table.game, player(table, table.game.actor, ping=ping)
    if isinstance(game.roll, Run) and _awaits_a_play(table):
        return run_words.to_play(table, game.roll, who)
    return phrase(
        _asking(table),
        who=who,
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
    if table.coaching.figures and (figures := _figures(table)):
        notes += figures
    elif mistake := table.coaching.mistake:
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


def _figures(table: Table) -> list[Text]:
    """Give the figures of the help that is showing, or nothing if none is."""
    coaching, rules, notation = table.coaching, table.game.rules, table.notation(table.game.turn)
    if coaching.mistake:
        return mistake_figures(coaching.mistake, rules, notation)
    if advice.shown_hint(table) is None:
        return cube_figures(coaching.cube, rules) if coaching.cube else []
    text: list[Text] = []
    for number, play in enumerate(coaching.hint, 1):
        first, *rest = play_figures(play, rules, notation)
        text += [(f"{number}. ", *first), *rest]
    return text


def notices(table: Table) -> list[Text]:
    """Tell of a hint that failed, and of an offer to resign."""
    failed = (_("I could not work out a hint. Please ask again."),) if table.coaching.failed else ()
    return [note for note in (failed, resignation_offer(table)) if note]


def resignation_offer(table: Table) -> Text:
    game = table.game
    if not (offer := game.resignation):
        return ()
    return phrase(
        _("{who} <b>offers to resign: {win}, {points}</b>"),
        who=player(table, offer.seat, SHORT_NAME),
        win=win_name(offer.win, game.rules),
        points=points(game.rules.points(offer.win) * game.stake),
    )


def _short_footer(table: Table) -> list[Text | str]:
    """Leave out the players of a single game against the bot, whom the lines above name.

    On a phone, each line of a caption pushes the top of the picture further off the screen.
    """
    players, about = footer(table)
    return [about] if table.bot and table.match.length == 1 else ["", players, about]


def footer(table: Table) -> list[Text | str]:
    match, terms = table.match, table.terms
    about = [_(GAMES[match.rules.variant])]
    players = versus(table)
    if match.length > 1:
        about.append(_("match to {n}").format(n=match.length))
        score = f" {match.score[0]}–{match.score[1]} "
        players = (*player(table, Seat.WHITE), score, *player(table, Seat.BLACK))
    if table.start:
        about.append(_("from a position"))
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
