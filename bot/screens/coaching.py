"""The bot as a teacher: its levels, its hints, and its word on a mistake."""

from dataclasses import replace

from bot.club.profiles import Profile
from bot.engine.advice import Advice, Mistake
from bot.engine.cube_advice import CUBE_CHOICES, CubeAdvice
from bot.engine.levels import Level
from bot.engine.reasons import reason_text
from bot.play.intents import Person
from bot.play.picker import label
from bot.play.table import Table
from bot.screens.guide import command_button
from bot.screens.rows import rows
from bot.screens.screen import Bold, Screen, Text
from bot.screens.wording import lines, name
from core.notation import Notation

_LOST = 0.01


def levels(person: Person, profile: Profile, begun: bool) -> Screen:
    coach = "on: I stop you after a real mistake, and you may take it back"
    text: list[Text | str] = [
        (name(person), ", I play you at the ", Bold(profile.level), " level."),
        f"The coach is {coach if profile.coach else 'off'}.",
    ]
    if begun:
        text.append("A game in which you have already moved keeps its level.")
    choices = [
        replace(
            command_button(f"{number}. {level.title()}", f"level {level}", in_place=True),
            style="primary" if level is profile.level else "plain",
        )
        for number, level in enumerate(Level, 1)
    ]
    toggle = ("Stop the coach", "level nocoach") if profile.coach else ("Coach me", "level coach")
    buttons = (*rows(choices), (command_button(*toggle, in_place=True),))
    return Screen(lines(text), buttons, awaits=person)


def shown_hint(table: Table) -> int | None:
    """Which of the hint's plays the picture has."""
    places = range(len(table.coaching.hint))
    return next((place for place in places if table.panel == f"hint {place}"), None)


def hint_lines(table: Table, shown: int) -> list[Text]:
    notation = table.notation(table.game.turn)
    text: list[Text] = []
    for place, advice in enumerate(table.coaching.hint):
        line = f"{place + 1}. {_judged(advice, notation)}"
        text.append((Bold(line), " (pictured)") if place == shown else (line,))
    return text + _reason(table.coaching.hint[0], notation, "Why the first: ")


def mistake_lines(mistake: Mistake, notation: Notation) -> list[Text]:
    return [
        (f"Played: {_judged(mistake.played, notation)}",),
        (Bold(f"Better: {_judged(mistake.better, notation)}"),),
        *_reason(mistake.better, notation),
    ]


def cube_lines(advice: CubeAdvice) -> list[Text]:
    best = Bold(f"Best: {CUBE_CHOICES[advice.best]}")
    return [(best, f", by {advice.margin:.2f} pt"), (advice.reason,)]


def _judged(advice: Advice, notation: Notation) -> str:
    """When the game is as good as lost, what is left to play for is how badly."""
    odds = f"wins {advice.wins:.1%}"
    if advice.wins < _LOST and advice.risk >= _LOST:
        odds = f"{advice.risk:.0%} to lose more than a single"
    loss = f" · −{advice.loss:.2f}\u00a0pt" if advice.loss >= 0.005 else ""
    return f"{label(advice.steps, notation)} · {odds}{loss}"


def _reason(advice: Advice, notation: Notation, lead: str = "") -> list[Text]:
    if not advice.reason:
        return []
    why = reason_text(advice.reason, notation)
    return [(f"{lead}{why[0].lower()}{why[1:]}" if lead else why,)]
