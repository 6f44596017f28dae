"""Build a problem's message, and the page that says how to ask about a position."""

from collections.abc import Sequence
from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import Button, ButtonData, Keyboard, command_button, rows
from bot.chat.screen import LONGEST_CAPTION, Screen
from bot.chat.text import Code, Text, length, lines, phrase
from bot.delivery.posted import MessagePlan, plan_for
from bot.features.position import wording
from bot.features.position.options import options
from bot.features.position.problem import KEPT_FOR, PROBLEM, Analysis, Problem
from bot.store.transaction import Transaction
from bot.ui.context import JobContext
from bot.ui.labels import ticked
from bot.ui.position_notes import assumptions
from bot.ui.scenes import situation_scene, with_play
from core import Variant
from renderer import Scene

VOTE, REVEAL, SHOW, PLAY_ON = "vote", "reveal", "view", "from"
"""These are the verbs of a problem's buttons, which carry its id in place of a table's."""
FIGURES = "figures"

_EXAMPLES = (
    "XGID=-b----E-C---eE---c-e----B-:0:0:1:43:2:4:0:7:10",
    "4HPwATDgc/ABMA:cAkWAAAAAAAE",
    "long 24:13,18:1,15:1/24:13,19:1,16:1 5-3",
)


async def plan(context: JobContext, reader: Transaction, message_id: str) -> MessagePlan | None:
    if not (problem := await reader.get(PROBLEM, message_id)):
        return None
    return await plan_for(
        reader, message_id, problem.view, lambda: screen(problem), KEPT_FOR, problem.owner
    )


def screen(problem: Problem) -> Screen:
    snapshot, analysis = problem.snapshot, problem.analysis
    top = [*wording.heading(snapshot), wording.question(problem)]
    to_copy: list[Text] = [(Code(problem.situation.position_id),)]
    to_copy += [(note,) for note in assumptions(snapshot.game)]
    if not analysis:
        return Screen(_caption(top, [[(_("Let me look…"),)], to_copy]), scene=_scene(problem))
    if problem.hidden:
        blocks, buttons = [wording.call_to_vote(problem), to_copy], _ballot(problem)
    elif problem.figures:
        blocks = [*wording.figures(problem, analysis), wording.other_ids(snapshot)]
        buttons = _views(problem, analysis)
    else:
        blocks, buttons = [wording.answer(problem, analysis), to_copy], _views(problem, analysis)
    return Screen(_caption(top, blocks), buttons, _scene(problem))


def _caption(top: Sequence[Text], blocks: Sequence[Sequence[Text]]) -> Text:
    """Add each block after a blank line, for as long as there is room beside a picture."""
    text = lines(top)
    for block in filter(None, blocks):
        if length(longer := lines([text, "", *block])) > LONGEST_CAPTION:
            break
        text = longer
    return text


def _scene(problem: Problem) -> Scene:
    situation = problem.situation
    game = situation.game
    scene = replace(situation_scene(situation, problem.numbering), seen_from=game.actor)
    if problem.pictured is None or not problem.analysis:
        return scene
    played = with_play(scene, game, problem.analysis.plays[problem.pictured].steps)
    return replace(played, dice=scene.dice)  # Spent dice would be drawn faint.


def _ballot(problem: Problem) -> Keyboard:
    offered = enumerate(options(problem))
    votes = [ButtonData(VOTE, problem.id, place).button(one.label) for place, one in offered]
    reveal = ButtonData(REVEAL, problem.id).button(_("Show the answer"), "primary")
    return *rows(votes), *rows([reveal, _play_on(problem)])


def _views(problem: Problem, analysis: Analysis) -> Keyboard:
    def view(label: str, pictured: int | None, figures: bool) -> Button:
        number = 0 if pictured is None else pictured + 1
        return ButtonData(SHOW, problem.id, number, FIGURES * figures).button(label)

    def picture(place: int) -> Button:
        """Make the button of a play. A second tap goes back to the position."""
        shown, label = place == problem.pictured, _("Show no. {n}").format(n=place + 1)
        return ticked(view(label, None if shown else place, problem.figures), shown)

    flip = view(
        _("Reason") if problem.figures else _("Figures"), problem.pictured, not problem.figures
    )
    play_on = replace(_play_on(problem), style="primary")
    last = rows([flip, play_on] if options(problem) else [play_on])
    return rows([picture(place) for place in range(len(analysis.plays))]) + last


def _play_on(problem: Problem) -> Button:
    return ButtonData(PLAY_ON, problem.id).button(_("Play from here"))


def how_to() -> Screen:
    xgid, gnu_id, own = _EXAMPLES
    text: list[Text | str] = [
        phrase(_("🔎 <b>Any position</b>")),
        _("Send /position with an id after it. In private, just paste the id."),
        "",
        phrase(_("An XGID:\n{id}"), id=Code(xgid)),
        phrase(_("A GNU id:\n{id}"), id=Code(gnu_id)),
        phrase(_("Any game, in my own text:\n{id}"), id=Code(own)),
        "",
        _(
            "My text lists point:checkers for the side on turn, then for the other. Each side"
            " counts its own points from 24, where it starts, to 1."
        ),
        phrase(
            _("It may end with terms such as {terms}. With no roll, I advise on the cube."),
            terms=Code("length=7 score=2-4 cube=2 owner=me"),
        ),
        _("The games are {games}.").format(games=", ".join(Variant)),
    ]
    return Screen(lines(text), ((command_button(_("Try my text"), f"position {own}"),),))
