"""Matches played through the bot with its real dice, exported, and checked."""

import json
import re
import runpy
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from bot.app.cli import main
from bot.rooms.terms import Terms
from bot.tables import dealer, log
from bot.tables.match_file import match_file
from bot.tables.table import Player, Stage, Table
from core import LONG, SHORT, Roll, Rules, Seat, Variant
from core.actions import CubeAction, Forfeit, Move, Resign, Verdict
from core.dice import seed_hash, throw
from core.mat import read_match
from core.position_ids import read_position, write_text
from tests.core.mat.matches import RACE, export, random_match
from tests.core.mat.test_gnubg import GNUBG, story, through_gnubg  # noqa: F401
from tests.fakes.club import ANN, BOB

DOC = Path(__file__).parents[4] / "docs" / "match-files.md"
SNIPPET = re.search(r"(?s)```python\n(.*?)```", DOC.read_text("utf-8"))[1]
HOUSES = [
    rules.with_options({"setup": RACE, "opening": opening, "next-game": starts, "cube": "on"})
    for rules in (LONG, SHORT)
    for opening in ("reroll", "play")
    for starts in ("winner", "throw")
]


@pytest.fixture(autouse=True)
def salted_dice(seeded_dice, monkeypatch):
    monkeypatch.setattr("bot.tables.dealer.throw", throw)


@pytest.fixture
def verify(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def verify(text, *words):
        Path("match.mat").write_bytes(text.encode())
        return main(["verify", *words, "match.mat"]), "".join(capsys.readouterr())

    return verify


@pytest.fixture
def snippet(tmp_path, monkeypatch, capsys):
    def snippet(text):
        (tmp_path / "check.py").write_text(SNIPPET, "utf-8")
        (tmp_path / "final.mat").write_bytes(text.encode())
        monkeypatch.setattr(sys, "argv", ["check.py", str(tmp_path / "final.mat")])
        runpy.run_path(str(tmp_path / "check.py"))
        return capsys.readouterr().out

    return snippet


def begun(rules, length=1, salt="press"):
    table = Table.new("r", Terms(rules, length), [Player(ANN), Player(BOB)], now=0)
    return dealer.begin(table, salt)


def dealt(rules, length, seed=0):
    """A match of random choices, with the dealer's own dice."""
    chance, table = Random(seed), begun(rules, length)
    while table.is_live:
        game, seat, luck = table.game, chance.choice(list(Seat)), chance.random()
        if game.resignation:
            choice = chance.choice(list(Verdict))
        elif luck < 0.01:
            choice = Forfeit(seat)
        elif luck < 0.1:
            choice = Resign(seat, chance.choice(game.resignations(seat)))
        elif game.doubled:
            choice = chance.choice([CubeAction.TAKE, CubeAction.PASS])
        elif game.roll:
            choice = Move.of(chance.choice(dealer.turn_of(game).plays))
        else:
            choice = CubeAction.DOUBLE if luck > 0.8 else None
        table = dealer.act(table, choice)
    return table


async def written(table):
    return (await match_file(table)).content.decode()


async def exported(club):
    assert not await club.say(ANN, "/export")
    return club.last.screen.file.content.decode()


async def give_up(club, label=None):
    await club.say(ANN, "/resign")
    await club.tap(ANN, club.last, label or club.last.resign)


async def test_a_match_played_with_buttons_passes_here_and_in_the_docs(club, verify, snippet):
    board = await club.start(f"long 3 {RACE}")
    await club.play_out(board)
    text, table = await exported(club), await club.table(board)
    status, said = verify(text)
    assert status == 0
    assert seed_hash(table.seed) in said
    assert seed_hash(table.seed) in snippet(text)
    rolls = sum(word.isdigit() for word in table.log.split())
    assert json.loads(verify(text, "--json")[1]) == {"rolls": rolls, "hash": seed_hash(table.seed)}


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (Variant.KHACHAPURI, {}),
        (Variant.FEVGA, {"setup": RACE}),
        (Variant.HYPER, {}),
        (Variant.GULBARA, {"run": "first", "setup": "24:3,20:3,9:3/24:2,19:3,17:2,16:2"}),
    ],
)
async def test_the_further_games_pass_here_and_in_the_docs(verify, snippet, game, options):
    rules, texts = Rules.preset(game).with_options(options), []
    for seed in range(6 if "run" in options else 1):
        texts.append(await written(table := dealt(rules, 7, seed)))
        rolls = sum(word.isdigit() for word in table.log.split())
        assert json.loads(verify(texts[-1], "--json")[1])["rolls"] == rolls
        assert seed_hash(table.seed) in snippet(texts[-1])
    assert all(re.search(rf"  {mark}[1-6]: ", "".join(texts)) for mark in (r"\+", ">")) == (
        "run" in options
    )


@pytest.mark.parametrize("run", ["4-4", "steps=7", "steps=7 inherited", "2-2 plain=1"])
async def test_a_run_that_came_with_the_position_uses_no_throw(verify, run):
    start = write_text(read_position(f"gulbara 24:5,20:5,9:5/24:5,19:5,17:5 {run}"))
    table = Table.new("r", Terms(), [Player(ANN), Player(BOB)], now=0).starting_from(start)
    table = dealer.begin(table, "press")
    while table.is_live:
        table = dealer.act(table, Move.of(dealer.turn_of(table.game).plays[0]))
    text = await written(table)
    assert json.loads(verify(text, "--json")[1])["rolls"] == table.throws
    assert read_match(text.encode()).actions == log.actions(table.log)


async def test_the_seed_is_kept_back_until_the_whole_match_is_over(club, verify):
    board = await club.start("short 7")
    await give_up(club)
    text, table = await exported(club), await club.table(board)
    assert table.games == 2
    assert seed_hash(table.seed) in text
    assert table.seed not in text
    status, said = verify(text)
    assert (status, "still running" in said) == (1, True)
    await give_up(club, "Give up the whole match")
    text = await exported(club)
    assert table.seed in text
    assert text.count("????") == 2
    assert verify(text)[0] == 0


async def test_a_take_back_draws_no_dice_and_is_marked(club, verify):
    await club.say(ANN, "/bot short coach")
    board, chance = club.last, Random(0)
    await club.tap(ANN, board, "Hint")
    while "Take it back" not in board.buttons:
        await club.tap(ANN, board, chance.choice(board.moves or list(board.buttons)[:1]))
    await club.tap(ANN, board, "Take it back")
    await give_up(club)
    text = await exported(club)
    assert '; [Hints "Player 1"]\n; [Take-backs "Player 1"]\n' in text
    assert verify(text)[0] == 0


async def test_a_match_with_no_result_is_not_exported_as_running(club, later, verify, capsys):
    await club.start("noclock")
    await later(days=31)
    text = await exported(club)
    assert '[Status "Stopped"]' in text
    assert verify(text)[0] == 0
    assert main(["replay", "match.mat"]) == 0
    assert "Game 1: no result\n  The match was stopped at 0-0" in capsys.readouterr().out


async def test_every_house_rule_and_every_ending_passes(verify, snippet):
    # Only with no checker off is there a smaller loss to offer, and so an offer to accept.
    tables = [dealt(rules, 5, seed) for seed, rules in enumerate([*HOUSES, LONG, SHORT] * 5)]
    for table in tables:
        text = await written(table)
        assert verify(text)[0] == 0
        assert seed_hash(table.seed) in snippet(text)
    words = {word for table in tables for word in table.log.split()}
    assert words >= {"T", "P", "Y", "RWS", "RBS"}
    assert any(table.match.forfeited is not None for table in tables)
    assert any(len(set(throw(table.seed, table.salt, 0))) == 1 for table in tables)


@pytest.mark.parametrize("rules", HOUSES[:4])
async def test_any_one_throw_that_the_dealer_rigs_is_found(rules, verify, snippet, monkeypatch):
    """The plays then fit the rigged roll, so only the seed can tell."""
    table = dealt(rules, 5)
    monkeypatch.setattr("bot.tables.table.secrets.token_hex", lambda _: table.seed)
    assert table.games > 1
    for rigged in range(table.throws):

        def unfair(seed, salt, number, rigged=rigged):
            white, black = throw(seed, salt, number)
            if number != rigged:
                return white, black
            # An opening throw matters only for who wins it, so the winner changes too.
            return (1, 2) if white > black else (6, 5)

        if len(set(throw(table.seed, table.salt, rigged))) == 1:
            continue
        if Roll(*unfair(table.seed, table.salt, rigged)) == Roll(
            *throw(table.seed, table.salt, rigged)
        ):
            continue
        monkeypatch.setattr("bot.tables.dealer.throw", unfair)
        text = await written(dealt(rules, 5))
        status, said = verify(text)
        assert status == 1
        assert re.match(r"match.mat: game \d, turn \d+: ", said)
        with pytest.raises(AssertionError, match="game"):
            snippet(text)


async def test_a_changed_roll_is_named_by_its_turn_or_its_line(verify):
    table = begun(LONG)
    while table.game.turns_played < 4:
        table = dealer.act(table, Move.of(dealer.turn_of(table.game).plays[0]))
    roll, turn = table.game.roll, table.game.turns_played + 1
    text = await written(dealer.act(table, Forfeit(Seat.WHITE)))
    other = "21" if roll != Roll(2, 1) else "31"
    assert verify(re.sub(r"\d\d(?=:? \?)", other, text)) == (
        1,
        f"match.mat: game 1, turn {turn}: the file has {Roll.parse(other)},"
        f" but the seed and the salt give {roll}\n",
    )
    status, said = verify(re.sub(r"\d\d(?=: 24)", "11", text, count=1))
    assert (status, said[:16]) == (1, "match.mat: line ")


@pytest.mark.parametrize(
    ("header", "reason"),
    [("Seed", "does not give the hash"), ("Hash", "does not give the hash"), ("Salt", "game 1")],
)
async def test_a_changed_or_missing_header_fails(header, reason, verify):
    text = await written(dealt(HOUSES[0], 5))
    status, said = verify(text.replace(f'[Dice {header} "', f'[Dice {header} "0'))
    assert (status, reason in said) == (1, True)
    status, said = verify(re.sub(rf".*Dice {header}.*\n", "", text))
    assert (status, f"the Dice {header} header is missing" in said) == (1, True)


async def test_another_seed_with_its_own_hash_fails(verify):
    table = dealt(HOUSES[0], 5)
    status, said = verify(await written(replace(table, seed="0" * 32)))
    assert (status, "game 1, turn " in said) == (1, True)


async def test_what_cannot_be_verified_says_why_and_does_not_pass(verify):
    named = dealer.act(begun(LONG.with_options({"dice": "named"})), Forfeit(Seat.WHITE))
    foreign = export(HOUSES[0], 1, random_match(HOUSES[0], 1, seed=0))
    empty = replace(named, terms=Terms(), log="FW")
    for text, reason in [
        (await written(named), "named their own rolls"),
        (foreign, "another site"),
        (await written(empty), "no rolls"),
    ]:
        status, said = verify(text)
        assert (status, "cannot be verified" in said, reason in said) == (1, True, True)


@pytest.mark.skipif(not GNUBG, reason="gnubg is not installed")
async def test_gnubg_imports_a_file_with_all_our_headers(through_gnubg):  # noqa: F811
    over = dealt(SHORT, 3).with_player(Seat.BLACK, hinted=True, took_back=True)
    running = begun(SHORT, 3)
    tables = [over, running, replace(running, stage=Stage.ABANDONED)]
    texts = [await written(table) for table in tables]
    imported = through_gnubg(texts)
    assert [score for score, _ in imported] == [table.match.score for table in tables]
    back, ours = read_match(imported[0][1]), read_match(texts[0].encode())
    assert back.names == ("Ann", "Bob")
    assert list(story(back)) == list(story(ours))
