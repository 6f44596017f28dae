"""The rows that the touch board is given, against the record that they come from."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from bot.chat.intents import NARDY, Attachment, Command
from bot.engine.recorded_turns import recorded_turns
from bot.engine.review import examine
from bot.features.review import scoresheet
from bot.features.review.study import STUDY, save
from bot.features.review.touch_review import VIEWS
from bot.rooms.profiles import Profile
from core import LONG, SHORT, CubeAction, Move, Seat
from core.mat import read_match
from core.position_ids import read_position
from tests.core.mat.matches import export, random_match
from tests.fakes.club import EVE, GROUP

BEAVER = Path(__file__).parents[3] / "data/match-files/beaver.mat"
ILLEGAL = b""" 1 point match

 Game 1
 Ann : 0                         Bob : 0
  1) 31: 8/5 6/5                 65: 24/14
  2) 42: 8/4 6/4
"""


async def reviewed(club, content):
    async def read():
        return content

    await club.send(Command("file", GROUP, EVE, "review", file=Attachment(len(content), read)))
    study_id = next(iter(club.last.buttons.values())).split(":")[2]
    return await club.store.get(STUDY, study_id)


async def rows_of(club, study, game=0):
    return await VIEWS.game(club.store.reader(), study.id, game, Profile())


def lines(row):
    return ["".join(getattr(span, "text", span) for span in line) for line in row.figures]


def headings(row):
    return [re.split(r" [+−\d]", line)[0] for line in lines(row)]


@pytest.mark.parametrize("rules", [SHORT, LONG], ids=["short", "long"])
async def test_every_play_cube_action_and_mistake_has_its_row(club, rules):
    rules = rules.with_options({"setup": "9:2,6:2/9:2,6:2"})
    content = export(rules, 3, random_match(rules, 3, 1, doubles=0.3, resigns=0.05)).encode()
    study, marked = await reviewed(club, content), 0
    for number, record in enumerate(read_match(content).games):
        *rows, last = await rows_of(club, study, number)
        review = study.reviews[number]
        made = [each for each in record.actions if isinstance(each, Move | CubeAction)]
        chosen = [row for row in rows if row.played.label not in ("No double", "…")]
        assert [bool(row.scene.dice) for row in chosen] == [isinstance(a, Move) for a in made]
        found = [row for row in rows if row.finding]
        assert {(row.turn, row.scene.turn, row.finding.grade) for row in found} == {
            (each.turn, each.seat, "blunder" if each.loss >= 0.08 else "error")
            for each in review.blunders
        }
        assert all(row.finding.better != row.played for row in found)
        for row in rows:
            assert row.figures or row.played.label == "…" or "no choice" in row.remark
            if not row.scene.dice:
                assert {"No double", "Double, take", "Double, pass"} <= set(headings(row))
            told = read_position(row.position_id).game
            assert told.position == row.scene.position or told.position.swapped() == (
                row.scene.position
            )
            assert row.scene.score[:3] == (*record.score, 3)
        assert last.scene.banner == f"{('Ann', 'Bob')[record.winner]} wins"
        assert last.chance == (record.winner is Seat.WHITE)
        marked += len(found)
    assert marked == sum(len(review.blunders) for review in study.reviews.values()) > 0

    await club.store.transact(lambda tx: _dropped(tx, study))
    for number, review in study.reviews.items():
        rows = await rows_of(club, study, number)
        assert [bool(row.finding) for row in rows] == ([True] * len(review.blunders) or [False])


async def _dropped(tx, study):
    """Leave the study as the last release stored it, with no scoresheets."""
    scoresheet.drop(tx, study.id, study.reviews)


async def test_a_game_goes_on_past_an_illegal_play_and_may_have_no_result(club):
    study = await reviewed(club, ILLEGAL)
    first, illegal, after, last = await rows_of(club, study)
    assert (first.played.label, first.remark) == ("8→5 6→5", "No mistake here.")
    assert illegal.remark == "This roll has no legal play to judge."
    assert [row.chance for row in (first, illegal, after)] == list(study.reviews[0].chances[1:])
    assert after.scene.position.theirs[14] == 1
    assert last.scene.banner == "No result"
    match = await VIEWS.match(club.store.reader(), study.id)
    assert study.notes
    assert {(note,) for note in study.notes} <= set(match.summary)


async def test_a_beavers_two_lines_are_one_turn_and_a_right_play_has_its_figures(club):
    content = BEAVER.read_bytes()
    study = await reviewed(club, content)
    *rows, _last = await rows_of(club, study)
    chances = study.reviews[0].chances
    assert [row.chance for row in rows] == [chances[done] for done in (1, 2, 3, 4, 4, 4, 5)]
    assert study.notes == ("A beaver is shown and judged as a take.",)

    [turn] = examine(recorded_turns(read_match(content).games[0], 0)[:1])
    rated = turn.decisions[0].figures
    play, wins, loses = lines(rows[0])
    assert re.fullmatch(r"8→5 6→5 · \+0\.\d{3} · 1 roll ahead", play)
    assert float(play.split(" · ")[1]) == pytest.approx(rated.equity, abs=0.001)
    for line, side in (wins, rated.chances[:4]), (loses, rated.chances[4:]):
        whole, gammons, backgammons = map(float, re.findall(r"([\d.]+)%", line))
        assert whole == pytest.approx(100 * sum(side), abs=0.1)
        assert whole > gammons > backgammons


async def test_the_bots_mistakes_are_priced_and_have_the_figures_of_a_persons(club):
    rules = SHORT.with_options({"setup": "9:2,6:2/9:2,6:2"})
    study = await reviewed(club, export(rules, 3, random_match(rules, 3, 1, doubles=0.3)).encode())
    games = range(study.games)
    persons = [row for game in games for row in await rows_of(club, study, game)]

    async def make_bots(tx):
        players = tuple(replace(each, person=NARDY) for each in study.players)
        reviews = {game: review._replace(blunders=()) for game, review in study.reviews.items()}
        save(tx, replace(study, players=players, reviews=reviews))

    await club.store.transact(make_bots)
    bots = [row for game in games for row in await rows_of(club, study, game)]
    made = [row for row in persons if row.played.label != "No double"]
    pairs = [(own, bot) for own, bot in zip(made, bots, strict=True) if own.finding]
    assert {bool(own.scene.dice) for own, _bot in pairs} == {False, True}
    for own, bot in pairs:
        assert bot.remark == f"The bot made a mistake here ({own.finding.cost})."
        assert numbers(bot)[: len(numbers(own))] == pytest.approx(numbers(own), abs=0.11)
    assert sum("The bot" in row.remark for row in bots) == len(pairs)
    assert any("Before the roll" in lines(row) for row in bots)


def numbers(row):
    """List a row's figures, with equities in hundredths so that they compare like percentages."""
    found = re.findall(r"(\d+\.\d+)(%?)", " ".join(lines(row)))
    return [float(number) * (1 if percent else 100) for number, percent in found]
