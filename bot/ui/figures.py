"""Word the figures that a strong player asks for: PR, equities, chances and depth."""

from collections.abc import Sequence

from bot.base.language import _, figure, ngettext
from bot.chat.text import Bold, Code, Text, phrase
from bot.engine.advice import CUBE_CHOICES, Advice, CubeAdvice, Mistake
from bot.engine.performance import Tally
from bot.engine.result_kinds import dearer_kinds
from bot.engine.review import CubeMistake
from bot.engine.situation import Situation
from bot.tables.picker import label
from bot.ui.labels import signed, win_name
from core import Rules, Win
from core.notation import Notation


def rating_words(tally: Tally, *, with_level: bool = True) -> Text:
    """Give a PR, and the level of play that it stands for."""
    return Bold(f"PR {pr_figure(tally)}"), *(
        [f" · {tally.level}"] if tally.level and with_level else []
    )


def pr_figure(tally: Tally) -> str:
    return "–" if tally.pr is None else figure(tally.pr, ".1f")


def id_to_copy(situation: Situation) -> Text:
    return phrase(_("For /position: {id}"), id=Code(situation.position_id))


def mistake_figures(mistake: Mistake | CubeMistake, rules: Rules, notation: Notation) -> list[Text]:
    """Set the figures of what was better beside those of what was played."""
    if isinstance(mistake, CubeMistake):
        played = phrase(_("Played: {play}"), play=_(CUBE_CHOICES[mistake.played]))
        return [played, ("",), *cube_figures(mistake.advice, rules)]
    text: list[Text] = []
    for title, advice in (_("Better:"), mistake.better), (_("Played:"), mistake.played):
        first, *rest = play_figures(advice, rules, notation)
        text += [(f"{title} ", *first), *rest, ("",)]
    return text[:-1]


def play_figures(advice: Advice, rules: Rules, notation: Notation) -> list[Text]:
    """Give a play with its equity and depth, and then its chances."""
    play = Bold(label(advice.steps, notation))
    if not advice.figures:
        return [(play, " · ", _("wins {chance}").format(chance=figure(advice.wins, ".1%")))]
    equity, chances, depth = advice.figures
    lost = f" ({signed(-advice.loss, 3)})" if round(advice.loss, 3) else ""
    return [
        (play, f" · {signed(equity, 3)}{lost} · {_depth(depth)}"),
        *result_chances(chances, rules),
    ]


def cube_figures(advice: CubeAdvice, rules: Rules) -> list[Text]:
    """Give the three equities and the chances, all as the player who may double sees them."""
    if not (cube := advice.figures):
        return []
    choices = {
        _("No double"): cube.no_double,
        _("Double, take"): cube.take,
        _("Double, pass"): cube.drop,
    }
    proper = max(cube.no_double, min(cube.take, cube.drop))
    text: list[Text] = [(_("For the doubler, {depth}:").format(depth=_depth(cube.depth)),)]
    for choice, equity in choices.items():
        line = f"{choice} {signed(equity, 3)}"
        gap = signed(equity - proper, 3)
        text.append((Bold(line),) if equity == proper else (f"{line} ({gap})",))
    return text + result_chances(cube.chances, rules)


def result_chances(chances: Sequence[float], rules: Rules) -> list[Text]:
    """Give the chances to win and to lose, each with its dearer kinds that are not 0.0%."""
    won, lost = chances[: len(Win)], chances[len(Win) :]
    return [
        (_kinds(_("Wins {chance}"), won, rules),),
        (_kinds(_("Loses {chance}"), lost, rules),),
    ]


def _kinds(heading: str, chances: Sequence[float], rules: Rules) -> str:
    dearer = (
        f"{win_name(kind, rules)} {figure(chance, '.1%')}"
        for kind, chance in dearer_kinds(chances, rules).items()
        if round(chance, 3)
    )
    return " · ".join([heading.format(chance=figure(sum(chances), ".1%")), *dearer])


def _depth(rolls: int) -> str:
    if not rolls:
        return _("no look-ahead")
    return ngettext("{n} roll ahead", "{n} rolls ahead", rolls).format(n=rolls)
