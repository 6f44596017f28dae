"""Show a puzzle as a question to everyone, and its solution to one person."""

from collections.abc import Sequence

from bot.base.language import _, mark
from bot.base.time import DAY
from bot.chat.buttons import command_button, rows
from bot.chat.screen import Exercise, Screen
from bot.chat.text import Text, lines, phrase
from bot.engine.puzzles import Puzzle, PuzzlePlay
from bot.engine.reasons import reason_text
from bot.features.learn.daily import Daily, SolverCounts
from bot.tables.picker import label
from bot.ui.labels import GAMES, day, signed
from bot.ui.scenes import game_scene, with_play
from core import Rules
from core.games import GAME_SPECS
from core.house_rules import Leftover, Scoring
from core.notation import Notation
from core.numbering import Numbering

PICK = "pick"
_SCORING = {
    Scoring.TRADITIONAL: mark("One game, no cube, traditional scoring."),
    Scoring.TOURNAMENT: mark("One game, no cube, tournament scoring."),
}
_RUNS = {
    Leftover.PASSED: mark("Doubles run, and blocked steps pass to the opponent."),
    Leftover.LOST: mark("Doubles run, and blocked steps are lost."),
}


def question(
    daily: Daily, puzzle: Puzzle, numbering: Numbering, about: Sequence[Text | str] = ()
) -> Screen:
    """Ask the question. Only the daily post gives `about`, and its answers go to `/daily`."""
    task = phrase(_("⚪ White to play <b>{roll}</b>. Which play is best?"), roll=puzzle.roll)
    text: list[Text | str] = [
        phrase(
            _("🧩 <b>Puzzle of the day</b> · {game} · {day}"),
            game=_(GAMES[puzzle.rules.variant]),
            day=day(daily.day * DAY),
        ),
        _conditions(puzzle.rules),
        *(about or [_("You have one try, and only you will see how it went.")]),
        task,
    ]
    pick = f"{'daily' if about else 'puzzle'} {PICK} {daily.key} {numbering} "
    buttons = [
        command_button(_play(choice, numbering), f"{pick}{place}")
        for place, choice in enumerate(puzzle.choices)
    ]
    exercise = Exercise(puzzle.game, command_button("", pick).data)
    scene = game_scene(puzzle.game, numbering)
    return Screen(lines(text), rows(buttons), scene, question=task, exercise=exercise)


def _conditions(rules: Rules) -> str:
    """Say what is played for, and anything else that bears on the answer but is not pictured."""
    stakes = _(_SCORING[rules.scoring]) if "scoring" in rules.options else _("One game, no cube.")
    if not GAME_SPECS[rules.variant].runs:
        return stakes
    return f"{stakes} {_(_RUNS[rules.leftover])}"


def not_a_choice(puzzle: Puzzle, numbering: Numbering) -> str:
    text = _("That play is not one of the choices, so it does not count. They are: {plays}.")
    return text.format(plays=" · ".join(_play(choice, numbering) for choice in puzzle.choices))


def verdict(
    puzzle: Puzzle, chosen: PuzzlePlay, numbering: Numbering, counts: SolverCounts, *, again: bool
) -> str:
    right = chosen == puzzle.best
    opening = _("✅ Right: {play}.") if right else _("❌ No, the best play is {play}.")
    sentences = [
        opening.format(play=_play(puzzle.best, numbering)),
        reason_text(chosen.reason, Notation(numbering)),
    ]
    if again:
        sentences.insert(0, _("Your first answer stands."))
    if counts.tried > 1:
        sentences.append(_("Solved here: {solved} of {tried}.").format(**counts._asdict()))
    return " ".join(sentences)


def solution(puzzle: Puzzle, chosen: PuzzlePlay, numbering: Numbering) -> Screen:
    best, *rivals = sorted(puzzle.choices, key=lambda choice: choice.loss)
    heading = (
        _("✅ Right: <b>{play}</b>") if chosen == best else _("❌ The best play is <b>{play}</b>")
    )
    text: list[Text | str] = [
        phrase(heading, play=_play(best, numbering)),
        reason_text(chosen.reason, Notation(numbering)),
        "",
    ]
    for rival in rivals:
        line = _("{play} · {loss} pt · your answer") if rival == chosen else _("{play} · {loss} pt")
        text.append(line.format(play=_play(rival, numbering), loss=signed(-rival.loss, 2)))
    scene = with_play(game_scene(puzzle.game, numbering), puzzle.game, best.steps)
    return Screen(lines(text), scene=scene)


def _play(choice: PuzzlePlay, numbering: Numbering) -> str:
    return label(choice.steps, Notation(numbering))
