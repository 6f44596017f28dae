"""Say what a board alone does not show: whether doubles run, a run's steps, and an id's game."""

from bot.base.language import _, ngettext
from bot.chat.text import Text, phrase
from bot.ui import run_words
from bot.ui.labels import GAMES
from core import Game, Run
from core.house_rules import Leftover
from core.position_ids import likelier_game
from core.position_ids.runs import counts_plain_rolls, is_partway


def assumptions(game: Game) -> list[str]:
    """Say how a position was understood where its id may be silent, and how to say otherwise."""
    if other := likelier_game(game):
        text = _("If this is {game}, add the word {word} to the id.")
        return [text.format(game=_(GAMES[other]), word=other)]
    if not counts_plain_rolls(game):
        return []
    if is_partway(game.roll):
        return []
    if plain := game.plain_rolls:
        text = ngettext(
            "Doubles do not run for {n} more roll. If they run already, say plain=0.",
            "Doubles do not run for {n} more rolls. If they run already, say plain=0.",
            plain,
        )
        return [text.format(n=plain)]
    return [_("Doubles run here. If they do not yet, give the rolls until then, like plain=2.")]


def run_line(run: Run) -> Text:
    text = _("Inherited steps: {left}") if run.inherited else _("A run: {left}")
    return phrase(text, left=run_words.left(run))


def run_is_blocked(game: Game) -> str:
    """Say what becomes of a run of which no step can be made."""
    assert isinstance(game.roll, Run)
    if game.roll.inherited or game.rules.leftover is Leftover.LOST:
        return _("No step can be made, so the rest of the run is lost.")
    return _("No step can be made, so the rest of the run passes to the opponent.")
