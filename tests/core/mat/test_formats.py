"""`.sgf` and `.xg` files, the formats that are only named, and damage to any of them."""

import gzip
import io
import tracemalloc
import zipfile
import zlib
from random import Random

import pytest

from core import SHORT, Seat
from core.mat import LARGEST_FILE, BadMatchFile, read_match
from core.mat.xg import LARGEST_UNPACKED
from tests.core.mat.matches import export, random_match
from tests.core.mat.other_programs import moments, sample, story, xg_file, xg_records

SGF = sample("sgf.sgf")
RICH_SGF = """(;FF[4]GM[6]MI[length:0][game:0][ws:1][bs:0]PW[A]PB[B]RU[Jacoby]CV[2]RE[B+8R]
;PL[W]AE[a:y]AW[f][f][y]AB[s][s][a];W[21yxfd]C[a \\] b];B[double];W[double];B[take]
;PL[B]DI[62];PL[B]AE[a:y]AW[d][f][x]AB[s][s][b];CP[c];W[65xrfa](;PL[B]DI[11])(;B[21]))"""


def read(text, lenient=False):
    return read_match(text.encode(), lenient)


def as_xg(text):
    return xg_file(xg_records(read(text, lenient=True)))


@pytest.mark.parametrize("setup", ["standard", "nack"])
def test_an_xg_file_has_the_actions_of_its_match(setup):
    rules = SHORT.with_options({"setup": setup})
    for seed in range(3):
        text = export(rules, 3, random_match(rules, 3, seed), names=("Анна 🎲", "Bob"))
        ours, theirs = read(text), read_match(as_xg(text))
        assert (theirs.rules, theirs.names, theirs.length) == (rules, ours.names, 3)
        assert list(story(theirs)) == list(story(ours))


@pytest.mark.parametrize(
    "text",
    [
        *map(sample, ["resumed.mat", "beaver.mat", "illegal-stands.mat", "unfinished.mat"]),
        sample("beaver.mat").replace("  4) 21", "  4)  Raccoons => 8\n  5) 21"),
    ],
    ids=["resumed", "beaver", "illegal", "unfinished", "raccoon"],
)
def test_an_xg_file_of_each_kind_reads_like_its_text(text):
    ours, theirs = read(text, lenient=True), read_match(as_xg(text), lenient=True)
    assert list(story(theirs)) == list(story(ours))
    assert theirs.passed_over == ours.passed_over
    assert theirs.games[0].jacoby == ours.games[0].jacoby


def test_an_error_in_a_file_without_lines_names_the_game_and_the_row():
    with pytest.raises(BadMatchFile, match=r"^game 1, row 3: no legal play of 2-1"):
        read_match(as_xg(sample("illegal-stands.mat")))
    with pytest.raises(BadMatchFile, match=r"^game 1, row 2: .*with 6-4"):
        read(SGF.replace("65xrrm", "64xrrm"))
    with pytest.raises(BadMatchFile, match=r"^game 1, row 2: it is the other player's turn"):
        read(SGF.replace("W[65", "B[65"))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1251"),
        lambda text: text.replace("\n", "\r\n").replace("]", "] ").encode(),
        lambda text: f"Our final:\n\n{text}\nSent from my phone".encode(),
    ],
)
def test_an_sgf_file_is_read_however_it_was_saved(save):
    text = SGF.replace("Marta", "Марта Иванова")
    assert read_match(save(text)) == read(text)
    assert read(text).names == ("Марта Иванова", "Oleg")


def test_an_sgf_file_may_be_set_up_and_edited_by_hand():
    record = read(RICH_SGF, lenient=True)
    [game] = record.games
    assert (str(game.start.position), game.start.stake) == ("bar:1,6:2/24:1,6:2", 2)
    assert [(note.row, note.seat) for note in record.passed_over] == [
        (3, Seat.BLACK),
        (4, Seat.WHITE),
    ]
    assert list(moments(game))[-1][2].cube == (8, None)
    with pytest.raises(BadMatchFile, match="row 3: no legal play of 6-2"):
        read(RICH_SGF)


def zipped(name, text):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, text)
    return file.getvalue()


OTHERS = {
    "zip archive: unpack": zipped("a.mat", sample("resumed.mat")),
    "gzip archive: unpack": gzip.compress(SGF.encode()),
    "BGBlitz .bgf file: open it in BGBlitz": b'{"format":"BGF","version":"1.0"}\n\x1f\x8b\0',
    r"\.ogxm": b"OGXM\2\0\0\0",
    "PDF document": b"%PDF-1.7\n",
    "PNG picture": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "JPEG picture": b"\xff\xd8\xff\xe0\0\x10JFIF\0",
    "HTML document": b"<!DOCTYPE html>\n<p>Position ID: 4HPwATDgc/ABMA",
    r"\.sgg file: open it in GNU": b"Ann vs. Bob\nGame 1. 0-0/5\n1\t31: 8/5 6/5",
    r"\.tmg file": b"MatchID: 1\nPlayer1: Ann\nGame 1: 0-0\n",
    r"JellyFish \.gam file": b" Ann      Bob\n  1) 31: 8/5 6/5    62: 24/18 13/11\n",
    r"PartyGammon \.gam file": b"BoardID=1\nCreator=Ann\n",
    "a position, not a match": b"XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10",
    "holds a position": b"(;GM[6];PL[W]AE[a:y]AW[f]AB[s];PL[W]DI[21])",
    "give that to /position": xg_file(list(xg_records(read(sample("resumed.mat"))))[:3]),
    "such as Go": b"(;FF[4]GM[1];B[pd])",
    "'plakoto' is none of": SGF.replace("Crawford", "Plakoto").encode(),
    "3 checkers a side, and this match has 2": SGF.replace("Crawford", "Hypergammon2").encode(),
    r"\.sgf file is damaged": SGF[:-9].encode(),
    r"\.xg file is damaged": as_xg(sample("resumed.mat"))[:-30],
    "over 1 MB: export the match as .mat": SGF.encode().ljust(LARGEST_FILE + 1),
}


@pytest.mark.parametrize("told", OTHERS)
def test_another_format_is_named(told):
    with pytest.raises(BadMatchFile, match=told):
        read_match(OTHERS[told], lenient=True)


def test_an_xg_file_is_unpacked_no_further_than_the_limit():
    packer, zeros = zlib.compressobj(), bytes(LARGEST_UNPACKED // 4)
    first, block = (packer.compress(zeros) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    data = b"RGMH".ljust(8232, b"\0") + first + block * 150
    tracemalloc.start()
    try:
        with pytest.raises(BadMatchFile, match="unpacks to over 20 MB"):
            read_match(data)
        assert tracemalloc.get_traced_memory()[1] < 3 * LARGEST_UNPACKED
    finally:
        tracemalloc.stop()


def damaged_text(text, random):
    for _ in range(random.randint(1, 3)):
        start, source = (random.randint(0, len(text)) for _ in range(2))
        new = random.choice(["", text[source : source + random.choice([1, 2, 9, 40])]])
        text = text[:start] + new + text[start + random.choice([0, 1, 1, 2, 9]) :]
    return text.encode()


def damaged_xg(records, random):
    """The damage is done before packing, as the checksum would otherwise catch it."""
    records = [bytearray(record) for record in records]
    for _ in range(random.randint(1, 3)):
        record = random.choice(records)
        record[random.randrange(8, 112)] = random.choice([0, 1, 2, 3, 4, 16, 127, 128, 254, 255])
        if random.random() < 0.2:
            records[random.randrange(len(records))] = record
    return xg_file(records)


def damaged_files(seed, count):
    random = Random(seed)
    board = "0;-1;0;0;2;2;3;-1;1;0;0;0;-4;5;0;0;0;-2;0;-4;0;0;-2;0;2;0"
    snowie = f"Illegal play (1;0;0;0;0;Oleg;Marta;0;0;0;1;0;{board};6;5;)"
    texts = [*map(sample, ["beaver.mat", "illegal-stands.mat", "resign-word.mat"]), RICH_SGF]
    packed = [list(xg_records(read(text, lenient=True))) for text in texts]
    texts += [SGF, texts[1].replace("13/11 13/11", snowie)]
    for _ in range(count):
        yield damaged_text(random.choice(texts), random)
        yield damaged_xg(random.choice(packed), random)


def test_a_damaged_file_is_refused_or_gives_a_record_that_replays():
    outcomes = set()
    for data in damaged_files(seed=1, count=300):
        try:
            record = read_match(data, lenient=True)
        except BadMatchFile as error:
            outcomes.add(error.text)
            continue
        outcomes.add("read")
        for played in record.games:
            last = [played.start, *(game for *_, game in moments(played))][-1]
            assert (last.result and last.result.winner) == played.winner
    assert "read" in outcomes
    assert len(outcomes) > 20
