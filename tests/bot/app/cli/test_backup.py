import asyncio
import errno
import gzip
import io
import os
import re
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from redis import Redis

from bot.app.cli import main
from bot.store.archive import Writer
from bot.store.client import client
from bot.store.server import private_server
from tests.fakes.backups import contents
from tests.fakes.club import Club, running
from tests.fakes.redis_server import another_redis

SECRET = "the-seed"


@pytest.fixture(autouse=True)
def redis(redis_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REDIS_URL", redis_url)
    monkeypatch.setattr("bot.store.restore._ANSWERED_WITHIN", 0)
    with Redis.from_url(redis_url) as redis:
        redis.hset("nardy:table:1", "doc", f"{SECRET} Иван")
        yield redis


@pytest.fixture
def backup(capsys):
    assert main(["backup", "good"]) == 0
    capsys.readouterr()
    return Path("good").read_bytes()


@pytest.fixture
def nardy(monkeypatch):
    """The command, beside a test's own event loop."""
    monkeypatch.setattr("signal.signal", lambda *_: None)  # only the main thread may
    return lambda words: asyncio.to_thread(main, words.split())


def written(*entries):
    writer = Writer(file := io.BytesIO(), time.time)
    for entry in entries:
        writer.add(entry)
    writer.finish()
    return file.getvalue()


def test_a_backup_is_private_and_gzipped_by_its_name(redis):
    assert main(["backup", "nardy.jsonl.gz"]) == 0
    [file] = Path().iterdir()
    assert file.stat().st_mode & 0o777 == 0o600
    assert SECRET.encode() in gzip.decompress(file.read_bytes())
    redis.flushall()
    assert main(["restore", "nardy.jsonl.gz"]) == 0
    assert redis.hget("nardy:table:1", "doc").decode() == f"{SECRET} Иван"


def test_a_backup_goes_through_a_pipe(redis, capsysbinary, monkeypatch):
    assert main(["backup", "-"]) == 0
    redis.flushall()
    out, into = os.pipe()
    os.write(into, capsysbinary.readouterr().out)
    os.close(into)
    with os.fdopen(out, "rb") as pipe:
        monkeypatch.setattr("sys.stdin", SimpleNamespace(buffer=pipe))
        assert main(["restore", "-"]) == 0
    assert redis.exists("nardy:table:1")


@pytest.mark.parametrize(("format_", "cause"), [(None, "no Nardy data"), (99, "newer Nardy")])
def test_a_failed_backup_leaves_the_last_one(redis, backup, capsys, format_, cause):
    redis.set("nardy:format", format_) if format_ else redis.flushall()
    assert main(["backup", "good"]) == 1
    assert cause in capsys.readouterr().err
    assert [file.read_bytes() for file in Path().iterdir()] == [backup]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("backup .", "not a file"),
        ("backup no/file", "No such file"),
        ("backup --keep 0 old", "at least 1"),
        ("backup --keep 3 -", "give a folder"),
        ("backup --keep 3 nardy.jsonl.gz", "give a folder"),
        ("backup --keep 3 /dev/null", "Cannot keep backups in /dev/null"),
        ("restore none", "No such file"),
        ("restore .", "Is a directory"),
    ],
)
def test_a_wrong_path_is_named(capsys, words, cause):
    assert main(words.split()) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good: b"", "not a Nardy backup"),
        (lambda good: b"REDIS0010\xfa\x00", "not a Nardy backup"),
        (lambda good: good.replace(b"table:1", b"table:2"), "checksum"),
        (lambda good: good.replace(b'"key"', b"key"), "line 2 cannot be read"),
        (lambda good: good[:-20], "the file ends there"),
        (lambda good: good[: good.index(b'{"entries"')], "cut short"),
        (lambda good: good + good, "after its end"),
        (lambda good: gzip.compress(good)[:-4], "cut short"),
        (lambda good: gzip.compress(good)[:-8] + bytes(8), "does not unpack"),
        (lambda good: good.replace(b'"version":1', b'"version":2'), "newer Nardy"),
        (lambda good: good.replace(b'"format":', b'"format":9'), "newer Nardy"),
        (lambda good: written({"key": "theirs", "string": ""}), "line 2"),
        (lambda good: written({"key": "nardy:a", "scores": {"a": "nan"}}), "line 2"),
    ],
)
def test_a_bad_file_changes_nothing(redis, backup, capsys, spoil, cause):
    Path("bad").write_bytes(spoil(backup))
    redis.hset("nardy:table:1", "doc", "newer")
    assert main(["restore", "--force", "bad"]) == 1
    message = capsys.readouterr().err
    assert cause in message
    assert SECRET not in message
    assert redis.keys() == [b"nardy:table:1"]
    assert redis.hget("nardy:table:1", "doc") == b"newer"


def test_a_forced_restore_that_fails_half_way_loses_nothing(redis, monkeypatch, capsys):
    redis.mset({f"nardy:upload:{n}": "x" * 100_000 for n in range(30)})
    Path("backups").mkdir()
    assert main(["backup", "backups/big"]) == 0
    with another_redis() as url, Redis.from_url(url) as small:
        monkeypatch.setenv("REDIS_URL", url)
        small.set("nardy:table:old", SECRET)
        before = contents(url)
        small.config_set("maxmemory", small.info("memory")["used_memory"] + 1_500_000)
        for _ in range(2):  # the second try finds only what the first has left
            assert main(["restore", "--force", "backups/big"]) == 1
        assert not small.exists("nardy:table:old")
        [kept] = Path("backups").resolve().glob("nardy-replaced-*.jsonl.gz")
        assert capsys.readouterr().out.count(str(kept)) == 1
        assert kept.stat().st_mode & 0o777 == 0o600
        assert main(["restore", str(kept)]) == 0
        assert contents(url) == before


def test_data_that_cannot_be_kept_is_not_replaced(redis, backup, capsys, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    redis.hset("nardy:table:1", "doc", "newer")
    monkeypatch.setattr("os.fsync", full)
    assert main(["restore", "--force", "good"]) == 1
    assert re.search("Nothing was restored.*No space left", capsys.readouterr().err)
    assert redis.hget("nardy:table:1", "doc") == b"newer"
    assert [file.name for file in Path().iterdir()] == ["good"]
    assert main(["backup", "-"]) == 0


def test_going_back_a_release_keeps_the_newer_data_under_its_own_format(redis, backup, monkeypatch):
    redis.mset({"nardy:format": 99, "nardy:table:2": "newer"})
    monkeypatch.setattr("sys.stdin", SimpleNamespace(buffer=io.BytesIO(backup)))
    assert main(["restore", "--force", "-"]) == 0
    assert not redis.exists("nardy:table:2")
    [kept] = Path().glob("nardy-replaced-*")
    assert re.search(rb'(?s)"format":99.*nardy:table:2', gzip.decompress(kept.read_bytes()))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_went_through_windows_restores(redis, backup, encoding):
    Path("saved").write_text(backup.decode() + "\n", encoding, newline="\r\n")
    redis.flushall()
    assert main(["restore", "saved"]) == 0
    assert redis.hget("nardy:table:1", "doc").decode() == f"{SECRET} Иван"


async def test_the_private_server_is_backed_up_with_or_without_a_bot(tmp_path, monkeypatch, nardy):
    assert await nardy("backup good") == 0
    monkeypatch.delenv("REDIS_URL")
    monkeypatch.setenv("NARDY_DATA_DIR", str(tmp_path / "data"))
    assert await nardy("restore good") == 0
    assert await nardy("backup alone") == 0
    async with private_server(tmp_path / "data") as url, client(url) as redis:
        assert await nardy("backup beside") == 0
        assert await nardy("restore --force good") == 1
        assert await redis.exists("nardy:table:1")
    assert all(SECRET in (tmp_path / name).read_text() for name in ("alone", "beside"))


async def test_a_board_that_ran_ahead_of_the_backup_is_put_back(store, nardy):
    async with running(Club(store)) as club:
        board = await club.start()
        assert await nardy("backup file") == 0
        then = board.screen
        await club.tap(board.screen.awaits, board, board.moves[0])
        assert board.screen != then
    assert await nardy("restore --force file") == 0
    async with running(club):
        await club.settle()
        assert board.screen == then


def test_only_the_newest_dated_backups_are_kept_and_a_failure_deletes_none(redis, monkeypatch):
    def back_up_on(day):
        monkeypatch.setattr("bot.app.cli.backups.system_clock", lambda: day * 86400.0)
        status = main(["backup", "--keep", "2", "old"])
        return status, sorted(path.name[12:14] for path in Path("old").glob("nardy-1970*"))

    assert back_up_on(1) == (0, ["02"])
    assert Path("old").stat().st_mode & 0o777 == 0o700
    others = [Path("old/nardy-replaced-19700101T000000Z.jsonl.gz"), Path("old/mine.jsonl.gz")]
    for path in others:
        path.touch()
    assert back_up_on(2) == (0, ["02", "03"])
    assert back_up_on(3) == (0, ["03", "04"])
    assert back_up_on(0) == (0, ["01", "04"])  # The clock was wrong.
    redis.flushall()
    assert back_up_on(4) == (1, ["01", "04"])
    assert all(path.exists() for path in others)
