"""Work out what the touch board shows one viewer of a table."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.text import SHORT_NAME, Bold, Text, lines, name, phrase
from bot.engine.advice import Advice
from bot.features.play import board, captions, keyboards, tips, touch_buttons
from bot.features.play.event_lines import event_line
from bot.features.play.outcome import outcome, ratings, score_explained
from bot.rooms.profiles import Profile
from bot.tables import dealer, picker
from bot.tables.events import Played
from bot.tables.seat_options import SeatAction, seat_options
from bot.tables.table import Stage, Table, Viewer
from bot.ui import advice, run_words, seats
from bot.ui.labels import player
from bot.ui.scenes import board_scene
from bot.ui.touch_view import Onlooker, Suggestion, TouchView
from core import Seat, Step
from core.actions import Move
from core.dice import Run
from core.house_rules import Dice
from core.notation import Notation


def view(table: Table, rematch: Table | None, onlooker: Onlooker) -> TouchView:
    seat, shared = onlooker.seat, onlooker.shared_screen
    if not shared:
        table = seats.numbered(table, onlooker.profile)
    public = board.as_others_see_it(table)
    if seat is not table.game.actor:
        table = public
    # Two people at one screen keep their places, and each reads their own numbers in turn.
    near = None if shared and not table.bot else seat or Seat.WHITE
    scene = board_scene(public, near)
    seen = TouchView(
        scene=scene,
        notation=table.notation(scene.numbered_for),
        prompt=(),
        about=lines(captions.footer(table)),
        event_lines=tuple(event_line(table, event, scene.numbered_for) for event in table.events),
        chat=board.shared_screen(table, _mover(table, onlooker)) if shared else None,
    )
    if table.stage is Stage.PLAYING:
        return _during_play(seen, table, onlooker)
    return _afterwards(seen, table, rematch, None if shared and not table.bot else seat, seat)


def _during_play(seen: TouchView, table: Table, onlooker: Onlooker) -> TouchView:
    seat, coaching = onlooker.seat, table.coaching
    prompt, notes = _prompt(table, onlooker), _notes(table)
    if seat is None:
        return replace(seen, prompt=prompt, notes=notes)
    options, mover = seat_options(table, seat), _mover(table, onlooker)
    tip = tuple((line,) for line in tips.lines(table, mover, on_touch=True))
    if SeatAction.ANSWER_RESIGNATION in options.actions and not coaching.hint:
        # The offer takes the prompt's place, beside the buttons that answer it.
        offer = captions.resignation_offer(table)
        prompt, notes = offer, (prompt, *(note for note in notes if note != offer))
    on_autopilot = dealer.engine_seat(table) is seat
    tips_off = keyboards.tips_off(table, mover) if tip else []
    return replace(
        seen,
        prompt=prompt,
        notes=notes or ((*_made_for(table, seat, seen.event_lines), *tip) if tip else ()),
        has_tip=bool(tip),
        turn=None if on_autopilot else options.turn,
        draft=options.draft.steps if options.draft else _held_steps(table),
        suggestions=tuple(
            _suggestion(each, coaching.hint, seen.notation) for each in coaching.hint
        ),
        better=coaching.mistake.better.steps if coaching.mistake else None,
        choices=() if on_autopilot else touch_buttons.choices(table, options.actions),
        extras=touch_buttons.extras(table, seat, options.actions, both=onlooker.shared_screen),
        menu=(*tips_off, *touch_buttons.menu(table, seat, options.actions)),
    )


def _made_for(table: Table, seat: Seat, event_lines: tuple[Text, ...]) -> list[Text]:
    """Tell of the seat's last forced play. A tip hides the list of plays that would explain it."""
    told = zip(table.events, event_lines, strict=True)
    plays = ((event, line) for event, line in told if isinstance(event, Played))
    return [line for play, line in plays if play.forced and play.steps and play.seat is seat][-1:]


def _mover(table: Table, onlooker: Onlooker) -> Profile:
    """Return the viewer's profile on their own turn. At a shared screen, that is White's."""
    own_turn = onlooker.seat is table.game.actor
    guests_turn = onlooker.shared_screen and onlooker.seat is Seat.BLACK
    return onlooker.profile if own_turn and not guests_turn else Profile()


def _suggestion(hint: Advice, among: tuple[Advice, ...], notation: Notation) -> Suggestion:
    play = Bold(picker.label(hint.steps, notation))
    return Suggestion(lines([(play,), *advice.figures(hint, among)]), hint.steps)


def _prompt(table: Table, onlooker: Onlooker) -> Text:
    game, actor = table.game, player(table, table.game.actor, SHORT_NAME)
    if dealer.engine_seat(table) is not None:
        return captions.prompt(table, ping=False)
    if onlooker.seat is game.actor:
        alone = table.bot or not onlooker.shared_screen
        return (alone and _own_prompt(table)) or captions.prompt(table, ping=False)
    if game.doubled:
        text = _("{who} is <b>doubled to {doubled}</b>, and may take or pass")
        return phrase(text, who=actor, doubled=2 * game.stake)
    if isinstance(game.roll, Run):
        return run_words.to_play(table, game.roll, actor)
    if game.roll:
        return phrase(_("{who} to play <b>{roll}</b>"), who=actor, roll=game.roll)
    return phrase(_("{who} is about to roll"), who=actor)


def _own_prompt(table: Table) -> Text:
    """Word the commonest prompts without the player's name, as the screen is their own."""
    game = table.game
    if table.coaching.mistake:
        return phrase(_("There is a better <b>{roll}</b>"), roll=game.roll)
    if table.coaching.stopped or game.doubled:
        return ()
    # Most plays pass the coach at once, so the prompt does not flicker while it looks.
    if isinstance(run := game.roll, Run):
        text = _("You inherit: {left}") if run.inherited else _("Your run: {left}")
        return phrase(text, left=run_words.left(run))
    if game.roll:
        return phrase(_("Your move: <b>{roll}</b>"), roll=game.roll)
    return (_("Name your roll") if game.rules.dice is Dice.NAMED else _("Your roll"),)


def _notes(table: Table) -> tuple[Text, ...]:
    coaching, notation = table.coaching, table.notation(table.game.turn)
    notes: list[Text] = []
    if coaching.mistake:
        notes = advice.mistake_lines(coaching.mistake, notation)
    elif coaching.hint:
        notes = advice.hint_reasons(table)
    elif coaching.cube:
        notes = advice.cube_lines(coaching.cube)
    elif coaching.hint_wanted:
        notes = [(_("Let me look…"),)]
    elif table.match.crawford and table.game.turns_played < len(Seat):
        notes = [(_("This is the Crawford game: no cube."),)]
    elif not table.game.roll and table.game.rules.dice is Dice.NAMED:
        # The rolls to name leave room for one line, so the end of a blocked run goes first.
        last = table.events[-1] if table.events else None
        notes = run_words.stop(table, last) if isinstance(last, Played) else []
    return *notes, *captions.notices(table)


def _held_steps(table: Table) -> tuple[Step, ...]:
    """Return the play that the coach is looking at, so that its checkers stay where they went."""
    waiting = table.coaching.held and table.coaching.pending
    if waiting and isinstance(choice := dealer.held_choice(table), Move):
        return dealer.turn_of(table.game).follow(choice.steps).steps
    return ()


def _afterwards(
    seen: TouchView, table: Table, rematch: Table | None, you: Viewer, seat: Seat | None
) -> TouchView:
    """Show the result. `you` is the seat that may be addressed so, as it has its own screen."""
    if (winner := table.match.winner) is not None:
        banner = _("You win!") if winner is you else _("{who} wins")
        banner = banner.format(who=name(table.person(winner), 16).person.name)
        seen = replace(seen, scene=replace(seen.scene, banner=banner))
    news, may_press = _rematch_news(table, rematch, you)
    notes = tuple(filter(None, (*ratings(table), score_explained(table), news)))
    choices = tuple(keyboards.play_again(table)) if seat is not None and may_press else ()
    if seat is not None and not seen.chat and table.games_finished:
        choices += (keyboards.review(table),)
    return replace(seen, prompt=outcome(table), notes=notes, choices=choices)


def _rematch_news(table: Table, rematch: Table | None, you: Viewer) -> tuple[Text, bool]:
    """Say how a rematch stands, and whether a press on Rematch can do anything about it."""
    if rematch and rematch.stage is Stage.DECLINED:
        return (_("The rematch was declined."),), True
    if not rematch or rematch.stage is not Stage.OPEN:
        return (), True
    challenger = rematch.person(Seat.WHITE)
    if you is not None and table.seat_of(challenger) is you:
        return (_("You have offered a rematch. It begins here once it is accepted."),), False
    who = name(challenger, SHORT_NAME)
    if rematch.turn:  # Each change of terms raises it, and Rematch accepts only the old ones.
        text = _("{who} <b>wants a rematch on other terms</b>. They are in the chat.")
        return phrase(text, who=who), False
    return phrase(_("{who} <b>wants a rematch</b>"), who=who), True
