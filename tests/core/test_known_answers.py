from core.notation import Notation, read
from tests.core.known_answers import CASES, turn_of


def test_every_case_has_exactly_its_results():
    assert len(CASES) > 1100
    for case in CASES:
        found = [str(play.position) for play in turn_of(case).plays]
        assert sorted(found) == sorted(case["results"]), case


def test_every_play_reads_back_from_its_text():
    notation = Notation()
    for case in CASES:
        turn = turn_of(case)
        for play in turn.plays:
            assert read(turn, notation.write(play.steps), notation).position == play.position, case
