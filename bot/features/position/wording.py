"""Word a problem: what is at stake, the question, and the answer with its reason or its figures."""

from dataclasses import replace

from bot.base.language import _, ngettext
from bot.chat.text import Bold, Code, Text, phrase
from bot.engine.advice import CubeAdvice, caveats
from bot.features.position.options import Option, options
from bot.features.position.problem import Analysis, Problem
from bot.tables.picker import label
from bot.tables.table import notation
from bot.ui import advice
from bot.ui.figures import cube_figures, play_figures, result_chances
from bot.ui.labels import COLOURS, GAMES, MARKS
from bot.ui.position_notes import run_is_blocked, run_line
from bot.ui.terms_labels import length_words, rule_words
from core import Cube, Rules, Run, Seat
from core.position_ids import Snapshot, fits_but_for_the_game, fits_xgid, write_gnu_id, write_xgid


def heading(snapshot: Snapshot) -> list[Text]:
    """Name the game with any unusual house rules, and then what is at stake."""
    rules = snapshot.game.rules
    usual = Rules.preset(rules.variant).options
    unusual = "".join(
        f" · {rule_words(name, value)}"
        for name, value in rules.options.items()
        if value != usual[name] and name != "cube"
    )
    return [("🔎 ", Bold(_(GAMES[rules.variant])), unusual), (" · ".join(_stakes(snapshot)),)]


def _stakes(snapshot: Snapshot) -> list[str]:
    game, length, (white, black), crawford, jacoby = snapshot
    if length == 1:
        return [_("One game"), _("no cube")]
    if white == black == length - 1:
        return [_("Double match point")]
    stakes = [_("Money game"), *([_("Jacoby rule")] if jacoby else [])]
    if length:
        stakes = [length_words(length), f"{MARKS[Seat.WHITE]} {white}–{black} {MARKS[Seat.BLACK]}"]
    if not game.cube:
        stakes.append(_("Crawford game: no cube") if crawford else _("no cube"))
    elif game.cube != Cube():
        owner = "" if game.cube.owner is None else MARKS[game.cube.owner]
        cube = _("cube {value}").format(value=game.cube.value)
        stakes.append(f"{cube} {owner}".strip())
    return stakes


def question(problem: Problem) -> Text:
    situation = problem.situation
    game = situation.game
    if game.doubled:
        text = _("{side} is <b>doubled to {doubled}</b>. Take or pass?")
    elif isinstance(game.roll, Run):
        text = _("{side} to play. {run}")
    elif game.roll:
        text = _("{side} to play <b>{roll}</b>")
    elif situation.may_double:
        text = _("{side} is on roll. <b>Double?</b>")
    else:
        text = _("{side} is on roll, with no decision on the cube.")
    side = f"{MARKS[game.actor]} {_(COLOURS[game.actor])}"
    run = run_line(game.roll) if isinstance(game.roll, Run) else ""
    return phrase(text, side=side, roll=game.roll, run=run, doubled=2 * game.stake)


def call_to_vote(problem: Problem) -> list[Text]:
    text = _("Vote below, once each. Nobody sees who chose what.")
    if votes := sum(problem.votes.values()):
        return [(text,), ("🗳 ", ngettext("{n} vote", "{n} votes", votes).format(n=votes))]
    return [(text,)]


def answer(problem: Problem, analysis: Analysis) -> list[Text]:
    """Give the answer with its reason, and how the group voted."""
    situation = problem.situation
    if analysis.failed:
        return [(_("The analysis failed on my side. Please try again."),)]
    if not analysis.cube:
        return _plays(problem, analysis)
    if situation.game.doubled or situation.may_double:
        return _cube(problem, analysis.cube)
    assert analysis.cube.figures
    return result_chances(analysis.cube.figures.chances, situation.game.rules)


def _plays(problem: Problem, analysis: Analysis) -> list[Text]:
    game, plays = problem.snapshot.game, analysis.plays
    if not plays and isinstance(game.roll, Run):
        return [(run_is_blocked(game),)]
    if not plays:
        return [(_("That roll cannot be played, so the turn is lost."),)]
    written = notation(problem.numbering, game.turn)
    votes = {one.play: problem.votes.get(place, 0) for place, one in enumerate(options(problem))}
    text: list[Text] = []
    for number, play in enumerate(plays, 1):
        steps = f"{number}. {label(play.steps, written)}"
        about = [*advice.figures(play, plays), *([f"🗳\u00a0{votes[play]}"] if votes[play] else [])]
        text.append((Bold(steps) if number == 1 else steps, " · " + " · ".join(about)))
    if len(plays) == 1:
        text.append((_("It is the only legal play."),))
    if why := advice.reason_of(plays[0], written):
        text.append(phrase(_("Why the first: {reason}"), reason=why[0].lower() + why[1:]))
    return text + [(caveat,) for caveat in caveats(game.rules, [play.wins for play in plays])]


def _cube(problem: Problem, cube: CubeAdvice) -> list[Text]:
    text = advice.cube_lines(cube)
    if cube.figures and not problem.snapshot.game.doubled and not cube.too_good:
        takes = cube.figures.take <= cube.figures.drop
        text.append((_("A double should be taken.") if takes else _("A double should be passed."),))
    if problem.votes:
        offered = enumerate(options(problem))
        text += [("",), *(_tally(one, problem.votes.get(place, 0)) for place, one in offered)]
    return text


def _tally(option: Option, votes: int) -> Text:
    return Bold(f"✓ {option.label}") if option.right else option.label, f" · 🗳\u00a0{votes}"


def figures(problem: Problem, analysis: Analysis) -> list[list[Text]]:
    """Give the figures in blocks, of which the first matter most."""
    game = problem.snapshot.game
    if analysis.cube:
        return [cube_figures(analysis.cube, game.rules)]
    written = notation(problem.numbering, game.turn)
    blocks = (play_figures(play, game.rules, written) for play in analysis.plays)
    return [[(f"{number}. ", *first), *rest] for number, (first, *rest) in enumerate(blocks, 1)]


def other_ids(snapshot: Snapshot) -> list[Text]:
    """Give the ids for other programs that the first page lacks."""
    if fits_xgid(snapshot):
        return [phrase(_("GNU id: {id}"), id=Code(write_gnu_id(snapshot)))]
    if fits_but_for_the_game(snapshot):
        text = _("GNU id, with the program set to {game}: {id}")
        game = _(GAMES[snapshot.game.rules.variant])
        return [phrase(text, game=game, id=Code(write_gnu_id(snapshot)))]
    for_money = snapshot._replace(game=replace(snapshot.game, cube=Cube()))
    if snapshot.length == 1 and fits_xgid(for_money):
        return [phrase(_("As a money game, with the cube: {id}"), id=Code(write_xgid(for_money)))]
    return []
