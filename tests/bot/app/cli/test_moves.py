import json
import subprocess
import sys

import pytest

from bot.app.cli import main
from tests.core.known_answers import CASES, FILES

LINE = '{"game": "long", "position": "24:15/24:15", "dice": "6-5"}'
ANSWER = {"results": ["24:14,13:1/24:15"]}


def moves(*arguments, given=b""):
    command = [sys.executable, "-m", "bot", "moves", *arguments]
    return subprocess.run(command, input=given, capture_output=True, check=False)


def answers(given):
    return [json.loads(line) for line in moves("--batch", given=given).stdout.splitlines()]


def test_every_case_gets_exactly_its_results():
    given = b"\n".join(file.read_bytes() for file in FILES)
    assert answers(given) == [{"results": sorted(case["results"])} for case in CASES]


def test_plays_are_listed_with_what_they_leave():
    assert sorted(moves("24:15/24:15", "3-3").stdout.decode().splitlines()) == [
        "24/18(2)     24:13,18:2/24:15",
        "24/21 24/15  24:13,21:1,15:1/24:15",
    ]


def test_the_game_and_its_house_rules_can_be_chosen():
    position = "24:11,23:1,22:1,21:1,20:1/24:15"
    assert b"24/4 " in moves(position, "5-5").stdout
    assert b"24/4 " not in moves(position, "5-5", "--rule", "fence-in-passing=no").stdout
    assert b"turn is lost" in moves("bar:1/6:2", "66", "--game", "Short").stdout


def test_hypergammon_has_three_checkers(capsys):
    assert main(["moves", "--game", "hyper", "5:2/24:1,23:1,22:1", "6-5"]) == 0
    assert capsys.readouterr().out.split() == ["5/off(2)", "-/24:1,23:1,22:1"]
    assert main(["moves", "--game", "hyper", "5:4/24:1", "6-5"]) == 1
    assert "a side has 3 checkers, not 4" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("game", "position", "play", "status", "said"),
    [
        ("gul bara", "24:15/24:15", "24/18 24/19", 0, "24:13,19:1,18:1/24:15"),
        ("fevga", "24:15/24:15", "24/18 24/19", 1, "no second checker may leave the head"),
        ("fevga", "24:9,23:1,22:1,21:1,20:1,11:2/24:15", "24/19 11/5", 1, "starting quarter"),
        ("khachapuri", "24:4,6:11/24:4,6:11", "24/18 24/19", 1, "point 18 is closed"),
        ("hyper", "bar:1,23:1,22:1/24:1", "23/17 22/17", 1, "on the bar must enter"),
    ],
)
def test_one_play_is_checked_against_the_rules(capsys, game, position, play, status, said):
    assert main(["moves", "--game", game, position, "6-5", "--play", play]) == status
    [line] = "".join(capsys.readouterr()).splitlines()
    assert said in line


def test_a_bad_position_is_one_line_and_a_failure():
    done = moves("24:16/24:15", "6-2")
    assert done.returncode != 0
    assert done.stderr.decode().count("\n") == 1
    assert b"15 checkers" in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lines_are_read_as_people_save_them(encoding):
    assert answers(f"{LINE}\r\n\r\n{LINE.upper()}".encode(encoding)) == [ANSWER, ANSWER]


def test_a_bad_line_gets_an_error_and_the_rest_go_on():
    bad = {
        "not json": "not JSON",
        "[1]": "JSON object",
        "[" * 100_000: "not JSON",
        '{"position": 5, "dice": "6-5"}': "position must be given",
        LINE.replace("6-5", "7-5"): "not a roll",
        LINE.replace("long", "chess"): "long or short",
        LINE.replace("}", ', "rules": {"fence": true}}'): "object of strings",
        " " * 10 + "x" * 2_500_000: "at most 1,000,000",
    }
    *errors, last = answers("\n".join([*bad, LINE]).encode())
    assert last == ANSWER
    for reply, reason in zip(errors, bad.values(), strict=True):
        assert reason in reply["error"]


def test_flags_are_the_defaults_of_a_batch():
    fenced = {"position": "24:11,23:1,22:1,21:1,20:1/24:15", "dice": "5-5"}
    lines = [fenced, fenced | {"rules": {"fence-in-passing": "yes"}}]
    given = "\n".join(map(json.dumps, lines)).encode()
    strict, lenient = moves(
        "--batch", "--rule", "fence-in-passing=no", given=given
    ).stdout.splitlines()
    assert [json.loads(lenient)] * 2 == answers(given)
    assert set(json.loads(strict)["results"]) < set(json.loads(lenient)["results"])

    given = f'{{"position": "bar:1/6:2", "dice": "6-6"}}\n{LINE}'.encode()
    short, long = moves("--batch", "--game", "short", given=given).stdout.splitlines()
    assert (json.loads(short), json.loads(long)) == ({"results": []}, ANSWER)


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("moves --batch 24:15/24:15 6-5", 1, "give none beside it"),
        ("hint --batch 24:15/24:15", 1, "give none beside it"),
        ("hint --batch --top 3", 1, "leave out --top"),
        ("moves --batch --play 6/5", 1, "leave out --play"),
        ("moves --batch --game chess", 1, "long or short"),
        ("moves --game short --rule fence=home 6:1/6:1 6-5", 0, "fence changes nothing"),
    ],
)
def test_no_flag_is_ignored_in_silence(capsys, words, status, said):
    assert main(words.split()) == status
    assert said in capsys.readouterr().err
