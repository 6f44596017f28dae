"""Put a running double into words: what is left of it, what was played, and why it stopped."""

from bot.base.language import _, mark, ngettext
from bot.chat.text import SHORT_NAME, Bold, Text, phrase
from bot.tables.events import Played
from bot.tables.table import Table
from bot.ui.labels import player
from core import Roll
from core.dice import GROUP, Run, run_die
from core.house_rules import Leftover
from renderer import RunTag

_MOST_LISTED = 2
_PARTS = {1: mark("one {die}"), 2: mark("two {die}s"), 3: mark("three {die}s")}


def tag(roll: Roll | None) -> RunTag | None:
    """Return what a board shows of a run beside the dice of its next group."""
    if not isinstance(roll, Run):
        return None
    later = tuple(die for die, _steps in roll.groups[1:])
    return RunTag(_label(roll) if later or roll.inherited else _("End of the run"), later)


def group_name(run: Run) -> str:
    """Name the next group so that it is not taken for a roll."""
    return f"{_label(run)} {run}"


def left(run: Run) -> Text:
    """List what is left of a run, with the group that is played next in bold."""
    now, *later = (_group(*group) for group in run.groups)
    if not later:
        return (Bold(now),)
    return phrase(_("<b>{now}</b>, then {later}"), now=now, later=_in_short(later))


def to_play(table: Table, run: Run, who: Text) -> Text:
    """Say that the player on turn, who is called `who`, has this much of a run to play."""
    text = _("{who} to play a run: {left}")
    if run.inherited:
        text = _("{who} to play the rest of {rival}'s run: {left}")
    return phrase(
        text, who=who, rival=player(table, table.game.turn.other, SHORT_NAME), left=left(run)
    )


def dice_played(played: Played) -> str:
    """Name the roll of a play, or those groups of a run in which a step was made."""
    run = played.roll
    if not isinstance(run, Run):
        return str(run)
    if run.inherited:
        return _("the inherited steps")
    last = run_die(run.steps - max(len(played.steps) - 1, 0))
    return _in_short([_group(die, steps) for die, steps in run.groups if die <= last])


def stop(table: Table, played: Played) -> list[Text]:
    """Say where the steps went that a run could not make. There is no line if it made them all."""
    if not (steps := played.unplayed):
        return []
    if played.inherited or table.terms.rules.leftover is Leftover.LOST:
        text = ngettext(
            "The run is blocked: <b>{n} step is lost</b>.",
            "The run is blocked: <b>{n} steps are lost</b>.",
            steps,
        )
    else:
        text = ngettext(
            "The run is blocked: <b>{n} step passes</b> to {rival}.",
            "The run is blocked: <b>{n} steps pass</b> to {rival}.",
            steps,
        )
    return [phrase(text, n=steps, rival=player(table, played.seat.other, SHORT_NAME))]


def _label(run: Run) -> str:
    return _("Inherited") if run.inherited else _("Run")


def _group(die: int, steps: int) -> str:
    return str(Roll(die, die)) if steps == GROUP else _(_PARTS[steps]).format(die=die)


def _in_short(groups: list[str]) -> str:
    if len(groups) <= _MOST_LISTED:
        return ", ".join(groups)
    return _("{first} to {last}").format(first=groups[0], last=groups[-1])
