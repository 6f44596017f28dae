"""GNU Backgammon itself imports our files, and we read what it exports."""

import re

import pytest

from core import SHORT, Roll, Rules, Seat, Variant
from core.actions import CubeAction, Forfeit, Move, Resign, Start
from core.game import Cube, Ending
from core.mat import BadMatchFile, read_match
from core.match import Match
from core.position import OFF
from core.scoring import Win
from tests.core.mat.matches import export, random_match
from tests.core.mat.other_programs import GNUBG, gnubg, moments, sample, story

pytestmark = pytest.mark.skipif(not GNUBG, reason="gnubg is not installed")


@pytest.fixture
def through_gnubg(tmp_path):
    def through(texts):
        """For each text, the score that gnubg counts and the match that it exports."""
        commands = ["set display off", "set confirm new off", "set player 0 human"]
        for number, text in enumerate(texts):
            (tmp_path / f"{number}.in").write_bytes(text.encode())
            commands += [f"import mat {number}.in", "show score", f"export match mat {number}.out"]
        output = gnubg(tmp_path, commands)
        assert not re.search(r"WARNING|had errors|Unrecognised move \"(?!\d\d \?{4})", output)
        scores = re.findall(r"The score \(after .*? is: .* (\d+), .* (\d+) \(match to", output)
        assert len(scores) == len(texts), output
        return [
            (tuple(map(int, score)), (tmp_path / f"{number}.out").read_bytes())
            for number, score in enumerate(scores)
        ]

    return through


def happenings(length, actions):
    match = Match(SHORT, length)
    for action in actions:
        before, match = match.game, match.apply(action)
        if isinstance(action, Resign):
            yield "resigns", action.seat is before.turn, bool(before.roll)
        elif isinstance(action, CubeAction) or action == Move():
            yield action
        if match.crawford:
            yield "Crawford"
        if match.game.result:
            yield match.game.result.ending, match.game.result.winner


def test_random_matches_keep_their_plays_and_score(through_gnubg):
    matches = [(n, random_match(SHORT, n, seed)) for seed, n in enumerate([1, 3, 5, 7] * 5)]
    texts = [export(SHORT, length, actions) for length, actions in matches]
    for (length, actions), text, (score, back) in zip(
        matches, texts, through_gnubg(texts), strict=True
    ):
        assert score == Match(SHORT, length).replay(actions).score
        assert list(story(read_match(back))) == list(story(read_match(text.encode())))
        assert back.count(b"*") == text.count("*") > 0
    assert {event for match in matches for event in happenings(*match)} >= {
        *CubeAction,
        Move(),
        "Crawford",
        *(("resigns", on_turn, rolled) for on_turn in (True, False) for rolled in (True, False)),
        *((end, seat) for end in (Ending.BORNE_OFF, Ending.PASSED) for seat in Seat),
    }


def test_a_row_that_overflows_its_column_keeps_both_actions(through_gnubg):
    actions = [
        Start(Seat.BLACK),
        *(Roll(2, 1), Move(((6, 4), (6, 5)))),
        *(Roll(1, 1), Move(((24, 23), (23, 22), (22, 21), (21, 20)))),
        *(CubeAction.DOUBLE, CubeAction.PASS),
        Forfeit(Seat.WHITE),
    ]
    text = export(SHORT, 3, actions)
    assert "11: 24/23 23/22 22/21* 21/20*   Doubles => 2" in text
    [(score, back)] = through_gnubg([text])
    assert score == (0, 1)
    assert re.search(rb"21/20\* +Doubles => 2\n +3\) +Drops", back)


def test_a_short_row_does_not_repeat_the_row_before(through_gnubg):
    actions = [
        Start(Seat.WHITE),
        *(Roll(2, 1), Move(((13, 11), (11, 10)))),
        *(CubeAction.DOUBLE, CubeAction.TAKE, Resign(Seat.BLACK, Win.KOKS)),
    ]
    [(_, back)] = through_gnubg([export(SHORT, 3, actions)])
    assert read_match(back).actions == actions


def test_a_lost_turn_is_not_played_for_a_player_who_resigns(through_gnubg):
    actions = [
        Start(Seat.BLACK),
        *(Roll(2, 1), Move(((13, 11), (6, 5)))),
        *(Roll(3, 1), Move(((24, 21), (21, 20)))),
        *(Roll(6, 6), Resign(Seat.BLACK, Win.KOKS)),
    ]
    [(score, back)] = through_gnubg([export(SHORT, 3, actions)])
    assert score == (3, 0)
    assert Move() not in read_match(back).actions


def test_a_forfeit_keeps_the_score_wherever_it_comes(through_gnubg):
    actions = random_match(SHORT, 25, seed=1, doubles=0.3, resigns=0)
    stops = [stop for stop in range(1, 22) if not isinstance(actions[stop - 1], Start)]
    logs = [[*actions[:stop], Forfeit(seat)] for stop in stops for seat in Seat]
    assert any(log[-2] is CubeAction.DOUBLE for log in logs)
    imported = through_gnubg([export(SHORT, 25, log) for log in logs])
    assert [score for score, _ in imported] == [Match(SHORT, 25).replay(log).score for log in logs]


def test_the_last_checker_is_not_borne_off_for_a_player_who_forfeits(through_gnubg):
    actions = random_match(SHORT, 1, seed=2, resigns=0)[:-1]
    loser = Match(SHORT).replay(actions).game.turn
    [(score, _)] = through_gnubg([export(SHORT, 1, [*actions, Forfeit(loser)])])
    assert (score[loser], score[loser.other]) == (0, 1)


def test_nackgammon_and_a_running_match_are_imported(through_gnubg):
    nack = SHORT.with_options({"setup": "nack"})
    actions = random_match(nack, 5, seed=3)
    (_, back), (score, _) = through_gnubg([export(nack, 5, actions), export(nack, 5, actions[:-2])])
    assert list(story(read_match(back))) == list(
        story(read_match(export(nack, 5, actions).encode()))
    )
    assert score == Match(nack, 5).replay(actions[:-2]).score


def test_hypergammon_goes_there_and_back_in_both_formats(through_gnubg, tmp_path):
    hyper = Rules.preset(Variant.HYPER)
    texts = [export(hyper, 5, random_match(hyper, 5, seed)) for seed in range(6)]
    commands = ["set display off", "set confirm new off", "set player 0 human"]
    saves = ((f"import mat {n}.in", f"save match {n}.sgf") for n in range(len(texts)))
    imported = through_gnubg(texts)
    gnubg(tmp_path, [*commands, *(command for pair in saves for command in pair)])
    for number, (text, (score, back)) in enumerate(zip(texts, imported, strict=True)):
        ours = read_match(text.encode())
        assert score == ours.score
        for data in back, (tmp_path / f"{number}.sgf").read_bytes():
            assert (read_match(data).rules, [*story(read_match(data))]) == (hyper, [*story(ours)])


@pytest.mark.parametrize("checkers", [1, 2, 3])
def test_its_own_hypergammon_is_read_only_with_three_checkers(tmp_path, checkers):
    start = [f"set variation {checkers}-chequer-hypergammon", "new match 1", "new game", "3 1"]
    board = "0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 -1 0 0 0 0 0 0"
    edit = [f"set board simple {board}"] * (checkers == 3)
    play = ["6/2" if edit else "24/20", "resign 1", "accept"]
    saves = ["save match a.sgf", "export match mat a.mat"]
    gnubg(tmp_path, [*BY_HAND, *start, *edit, *play, *saves])
    if edit:
        [game] = read_match((tmp_path / "a.sgf").read_bytes()).games
        assert game.start.position == game.start.rules.position("6:1/6:1")
        assert game.start.position.mine[OFF] == 2
        return
    for name in "a.sgf", "a.mat":
        with pytest.raises(BadMatchFile, match=f"3 checkers a side, and this match has {checkers}"):
            read_match((tmp_path / name).read_bytes())


def test_no_name_disturbs_the_import(through_gnubg):
    kept = [("Анна", "Борис"), ("12", "12"), ("王小明", "O'Neil Jr.")]
    hostile = [("Game 2", "a : 7\n Game 3"), ("Ж" * 300, '"]'), ("; x", "Bob,1500"), ("", ":")]
    actions = random_match(SHORT, 3, seed=4)
    plain = read_match(export(SHORT, 3, actions).encode())
    imported = through_gnubg([export(SHORT, 3, actions, names) for names in kept + hostile])
    for score, back in imported:
        assert score == plain.score
        assert list(story(read_match(back))) == list(story(plain))
    assert [read_match(back).names for _, back in imported[: len(kept)]] == kept


BY_HAND = [
    *(f"set automatic {what} off" for what in ("game", "roll", "move")),
    *["set player 0 human", "set player 1 human", "set confirm new off", "set rng manual"],
]
OPENING = ["new game", "3 1", "8/5 6/5", "roll", "6 2", "24/18 13/11"]
ENDING = ["roll", "6 4", "24/14", "resign 1", "accept"]


@pytest.fixture
def saved(tmp_path):
    def saved(commands):
        """The match as an .sgf file, and in Snowie's text."""
        gnubg(tmp_path, [*BY_HAND, *commands, "save match a.sgf", "export match snowie a.txt"])
        return [(tmp_path / name).read_bytes() for name in ("a.sgf", "a.txt")]

    return saved


def test_the_sgf_files_that_it_saves_have_the_same_actions(tmp_path):
    setups = [SHORT, SHORT, SHORT.with_options({"setup": "nack"})] * 2
    texts = [export(rules, 3, random_match(rules, 3, seed)) for seed, rules in enumerate(setups)]
    texts.append(sample("resumed.mat"))
    commands = ["set display off", "set confirm new off", "set player 0 human"]
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.mat").write_text(text)
        commands += [f"import mat {number}.mat", f"save match {number}.sgf"]
    gnubg(tmp_path, commands)
    for number, text in enumerate(texts):
        ours, theirs = map(read_match, (text.encode(), (tmp_path / f"{number}.sgf").read_bytes()))
        assert (theirs.rules, theirs.names) == (ours.rules, ours.names)
        assert list(story(theirs)) == list(story(ours))


@pytest.mark.parametrize(("answers", "cube"), [(["beaver"], 4), (["beaver", "redouble"], 8)])
def test_its_beavers_and_raccoons_are_read(saved, answers, cube):
    money = ["set beavers 3", "new session", *OPENING]
    for data in saved([*money, "double", *answers, "take", *ENDING]):
        [game] = read_match(data).games
        assert list(moments(game))[-1][2].cube == Cube(cube, Seat.BLACK)
        assert (game.winner, game.points) == (Seat.WHITE, cube)


@pytest.mark.parametrize("seat", Seat)
def test_an_illegal_play_that_was_entered_by_editing_the_board_stands(saved, seat):
    """The mover brings a checker to the 9 point with 2-1, and puts an opposing one on the bar."""
    board = "0 -1 0 0 0 0 5 0 3 1 0 0 -5 4 0 0 0 -3 0 -5 0 0 0 0 2 1"
    opening = ["new match 1", "new game", "1 3" if seat is Seat.WHITE else "3 1", "8/5 6/5"]
    edit = ["roll", "2 1", f"set board simple {board}", f"set turn {seat.other:d}"]
    for data in saved([*opening, *edit, "roll", "4 3", "bar/18", "resign 1", "accept"]):
        record = read_match(data, lenient=True)
        assert [(note.seat, note.detail) for note in record.passed_over] == [(seat, "2-1")]
        position = list(moments(record.games[0]))[-1][2].seen_by(seat)
        assert str(position) == "24:2,13:4,9:1,8:3,6:5/24:1,18:1,13:5,8:3,6:5"
        with pytest.raises(BadMatchFile, match="no legal play of 2-1"):
            read_match(data)


@pytest.mark.parametrize("crawford", [True, False])
def test_its_sgf_says_whether_a_resumed_game_is_the_crawford_game(saved, crawford):
    start = ["set score 4 2", f"set {'post' * (not crawford)}crawford on"]
    data, _ = saved(["new match 5", *OPENING[:2], *start, *OPENING[2:], *ENDING])
    [game] = read_match(data).games
    assert (game.score, game.crawford) == ((4, 2), crawford)
