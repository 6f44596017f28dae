"""Describe a picture in plain lines, for a screen reader or a chat that takes no photos."""

from collections.abc import Iterator

from bot.base.language import _, mark, ngettext
from core.position import BAR, HEAD, OFF, Seat, pips
from renderer import CubeFace, Scene, layout
from renderer.events import EventPicture
from renderer.pictures import Picture
from renderer.scene import Chart, Leaderboard, StatsCard

_SIDES = mark("White"), mark("Black")
_TURNS = mark("White's turn."), mark("Black's turn.")
_CUBES = {
    None: mark("Cube: {value}, in the middle."),
    Seat.WHITE: mark("Cube: {value}, White's."),
    Seat.BLACK: mark("Cube: {value}, Black's."),
}


def describe(picture: Picture) -> str:
    if isinstance(picture, Scene):
        return "\n".join(_lines(picture))
    if isinstance(picture, Chart):
        return _("A chart of the winning chances, turn by turn.")
    return "\n".join(filter(None, (_("A card that illustrates this message."), *_card(picture))))


def _card(card: Leaderboard | StatsCard | EventPicture) -> Iterator[str]:
    if isinstance(card, Leaderboard):
        yield from (card.title, card.subtitle)
        for row in card.rows:
            figures = zip(
                card.headings, (row.figure + "?" * row.provisional, row.record), strict=True
            )
            yield f"{row.place}. {row.name}. " + ", ".join(map(": ".join, figures))
        yield card.footnote
    elif isinstance(card, StatsCard):
        yield from (card.name, card.subtitle, card.rating, card.note)
        yield from (f"{label}: {figure}" for figure, label in card.tiles)
        yield _trend(card.history) if len(card.history) > 1 else card.empty
    else:
        yield from (card.title, card.subtitle)  # the caption says the rest


def _trend(ratings: tuple[float, ...]) -> str:
    text = _("A chart of the rating, from {first:.0f} to {last:.0f}, with a peak of {peak:.0f}.")
    return text.format(first=ratings[0], last=ratings[-1], peak=max(ratings))


def _lines(scene: Scene) -> Iterator[str]:
    if heading := [words for words in (scene.banner, scene.subtitle) if words]:
        yield " ".join(words if words[-1] in ".!?…" else f"{words}." for words in heading)
    yield _side(scene, scene.seen_from)
    yield _side(scene, scene.seen_from.other)
    if turn := " ".join(_turn(scene)):
        yield turn
    if scene.cube:
        yield _cube(scene.cube)
    if score := scene.score:
        line = _("Match to {length}: White {white}, Black {black}.").format(**score._asdict())
        yield f"{line} {score.note}." if score.note else line
    if any(scene.clocks):
        times = (f"{_(_SIDES[seat])} {scene.clocks[seat]}" for seat in Seat if scene.clocks[seat])
        yield _("Time left: {times}.").format(times=", ".join(times))


def _side(scene: Scene, seat: Seat) -> str:
    side = scene.position[seat]
    stacks = [_("{count} on the bar").format(count=side[BAR])] if side[BAR] else []
    for point in range(HEAD, OFF, -1):
        if side[point]:
            number = layout.number(scene, layout.place(scene, seat, point))
            stacks.append(_("{count} on {point}").format(count=side[point], point=number))
    if side[OFF]:
        stacks.append(_("{count} borne off").format(count=side[OFF]))
    left = pips(side)
    line = ngettext("{side}, {n} pip: {stacks}.", "{side}, {n} pips: {stacks}.", left)
    return line.format(side=_(_SIDES[seat]), n=left, stacks=", ".join(stacks))


def _turn(scene: Scene) -> Iterator[str]:
    if scene.turn is not None:
        yield _(_TURNS[scene.turn])
    if scene.run:
        yield f"{scene.run.label}: {', '.join(str(die.value) for die in scene.dice)}."
        if made := sum(die.used for die in scene.dice):
            yield _("Steps made: {n}.").format(n=made)
        if later := ", ".join(map(str, scene.run.later)):
            yield _("Then four steps each of {numbers}.").format(numbers=later)
    elif scene.dice:
        rolled = "-".join(str(die.value) for die in scene.dice[:2])
        if used := ", ".join(str(die.value) for die in scene.dice if die.used):
            yield _("Dice: {roll}, played {used}.").format(roll=rolled, used=used)
        else:
            yield _("Dice: {roll}.").format(roll=rolled)


def _cube(cube: CubeFace) -> str:
    line = _("A double to {value} is offered.") if cube.offered else _(_CUBES[cube.owner])
    return line.format(value=cube.value)
