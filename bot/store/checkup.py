"""Check that a Redis can do our work and will not lose games. Nothing here changes data."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import ResponseError

from bot.base.errors import Finding, SetupError
from bot.base.time import Clock
from bot.store.client import ACL_CURE, client, is_forbidden, script
from bot.store.programs import OLDEST
from bot.store.records import FORMAT_KEY
from bot.store.store import Store

_NEARLY_FULL = 0.8
_MOST_SKEW = 1.0
"""Clocks may differ by these seconds. Leases and rate budgets go by each process's own clock."""
_MB = 1_000_000
_DISK = "Make room on Redis's disk, or correct its folder's rights. Its own log has the cause."
_PLAIN = "use plain Redis or Valkey, where a script may touch any key"
_SAFE = "`appendonly yes`, `appendfsync always` and `maxmemory-policy noeviction`"

_KEEPING_THE_FORMAT = """
local before = redis.call('GET', '{key}')
local outcome = (function() {commit}
end)()
if before then redis.call('SET', '{key}', before) else redis.call('DEL', '{key}') end
return outcome
"""
"""A commit marks the data with our format, which a mere check must not do."""

_Facts = Mapping[str, Any]


async def check_server(url: str, now: Clock) -> tuple[list[Finding], bool]:
    """Return the findings, and whether our data can be read. Raise if Redis is out of reach."""
    try:
        async with client(url) as redis:
            facts = await _facts(redis)
            if unfit := _unfit(facts) or await _scripts(redis):
                return [unfit], False
            return [*_state(facts), *_safety(facts), await _clock(redis, now)], True
    except SetupError as error:
        # Such a server refuses even a ping.
        if "MISCONF" not in str(error):
            raise
        text = "It cannot write to its disk, and so refuses to save anything."
        return [Finding("failure", "Redis", text, _DISK)], False


async def risks(url: str) -> list[Finding]:
    """List the ways in which this server may lose games. Raise if it cannot keep them at all."""
    async with client(url) as redis:
        facts = await refuse_unfit(redis)
    return [finding for finding in _safety(facts) if finding.level != "ok"]


async def try_commit(url: str, now: Clock) -> None:
    """Make a real commit that leaves nothing behind, and raise if Redis refuses it."""
    async with client(url) as redis:
        commit = _KEEPING_THE_FORMAT.format(key=FORMAT_KEY, commit=script(redis, "commit").script)
        transaction = Store(redis, now).reader()
        transaction.rank("checkup", "trial", 0, keep_for=60)
        transaction.unrank("checkup", "trial")
        try:
            await transaction.commit(redis.register_script(commit))
        except ResponseError as error:
            if is_forbidden(error):
                raise
            raise SetupError(f"Redis refuses our commits ({error}): {_PLAIN}") from None


async def refuse_unfit(redis: Redis) -> _Facts:
    """Raise if this server cannot keep games, and else return what it said of itself."""
    facts = await _facts(redis)
    if unfit := _unfit(facts):
        raise SetupError(f"The Redis at REDIS_URL will not do. {unfit.text} {unfit.cure}")
    return facts


async def _facts(redis: Redis) -> _Facts:
    """Gather what the server will tell. Hosted ones often forbid `CONFIG`, and some `INFO` too."""
    facts: dict[str, Any] = {}
    for question in (["INFO"], ["CONFIG GET", "appendfsync"], ["CONFIG GET", "save"]):
        with suppress(ResponseError):
            facts |= await redis.execute_command(*question)  # type: ignore[no-untyped-call]
    return facts


def _unfit(facts: _Facts) -> Finding | None:
    version = str(facts.get("redis_version", ""))
    if version and tuple(map(int, re.findall(r"\d+", version))) < OLDEST:
        cure = f"Upgrade to Redis {OLDEST[0]}.{OLDEST[1]} or newer, or to any Valkey."
        return Finding("failure", "Redis", f"Version {version} lacks commands that we use.", cure)
    if facts.get("cluster_enabled"):
        text = "It runs in cluster mode, where one move cannot be saved in one step."
        return Finding("failure", "Redis", text, "Use a server with `cluster-enabled no`.")
    if "sentinel" in (facts.get("redis_mode"), facts.get("server_mode")):
        cure = "Point REDIS_URL at the primary that it watches."
        return Finding("failure", "Redis", "It is a Sentinel, which keeps no data.", cure)
    return None


async def _scripts(redis: Redis) -> Finding | None:
    try:
        await redis.eval("return redis.call('EXISTS', KEYS[1])", 1, FORMAT_KEY)
    except ResponseError as error:
        cure = ACL_CURE if is_forbidden(error) else _PLAIN
        return Finding("failure", "Redis", f"It will not run our scripts ({error}).", cure)
    return None


def _state(facts: _Facts) -> Iterator[Finding]:
    if "redis_version" not in facts:
        yield Finding("ok", "Redis", "It answers, and runs scripts.")
        return
    family = "Valkey" if "valkey_version" in facts else "Redis"
    release = f"{family} {facts[f'{family.lower()}_version']}"
    if facts.get("role", "master") == "master":
        yield Finding("ok", "Redis", f"{release} answers, and runs scripts.")
    else:
        cure = "Point REDIS_URL at its primary, or promote it with `REPLICAOF NO ONE`."
        yield Finding("failure", "Redis", f"This {release} is a replica, and keeps no move.", cure)
    writes = "aof_last_write_status", "aof_last_bgrewrite_status", "rdb_last_bgsave_status"
    if failed := [name for name in writes if facts.get(name, "ok") != "ok"]:
        yield Finding("failure", "Redis disk", f"Its last write failed ({failed[0]}).", _DISK)
    if "used_memory" in facts:
        yield _memory(facts)


def _memory(facts: _Facts) -> Finding:
    used, limit = facts["used_memory"], facts.get("maxmemory")
    room = limit or facts.get("total_system_memory")
    bound = f" of {'its' if limit else 'the available'} {room / _MB:,.0f} MB" if room else ""
    text = f"It uses {used / _MB:,.0f} MB{bound}."
    if not room or used < _NEARLY_FULL * room:
        return Finding("ok", "Redis memory", text)
    more = "Raise `maxmemory`" if limit else "Give its machine more memory"
    cure = f"{more}: a full Redis saves no move."
    return Finding("failure" if used >= room else "warning", "Redis memory", text, cure)


def _safety(facts: _Facts) -> list[Finding]:
    if "aof_enabled" not in facts or "maxmemory_policy" not in facts:
        text = "It will not say whether it keeps every write and evicts nothing."
        return [Finding("warning", "Redis persistence", text, f"See that it has {_SAFE}.")]
    return [_persistence(facts), _eviction(facts)]


def _persistence(facts: _Facts) -> Finding:
    subject, sync = "Redis persistence", facts.get("appendfsync")
    if not facts["aof_enabled"]:
        # Restarted with only the file changed, Redis would ignore its snapshot and begin empty.
        cure = (
            "Run `CONFIG SET appendonly yes` and `CONFIG SET appendfsync always` in redis-cli,"
            " and only then put both in its configuration."
        )
        if facts.get("save") == "":
            text = "It keeps nothing on disk, so its restart loses every game."
            return Finding("failure", subject, text, cure)
        text = "It keeps no log of writes, so a crash loses every move since its last snapshot."
        return Finding("warning", subject, text, cure)
    if sync == "always":
        return Finding("ok", subject, "Every write is on disk before it is answered.")
    if sync is None:
        text = "It logs writes, but forbids CONFIG, so how soon they reach the disk is unknown."
        return Finding("warning", subject, text, "See that it has `appendfsync always`.")
    text = f"With `appendfsync {sync}`, a power cut loses the last moves."
    return Finding("warning", subject, text, "Set `appendfsync always` in its configuration.")


def _eviction(facts: _Facts) -> Finding:
    subject, policy = "Redis eviction", facts["maxmemory_policy"]
    if policy == "noeviction":
        return Finding("ok", subject, "It deletes nothing to make room.")
    cure = "Set `maxmemory-policy noeviction` in its configuration."
    if facts.get("maxmemory"):
        return Finding("failure", subject, f"With {policy}, it deletes games when full.", cure)
    text = f"With {policy}, it will delete games if it is ever given a `maxmemory`."
    return Finding("warning", subject, text, cure)


async def _clock(redis: Redis, now: Clock) -> Finding:
    cure = "Keep every machine's clock by NTP, as with `timedatectl set-ntp true`."
    asked = now()
    try:
        seconds, microseconds = await redis.time()
    except ResponseError:
        return Finding("warning", "Clock", "Redis will not tell its time.", cure)
    theirs = seconds + microseconds / 1e6
    # A slow answer is no skew: any moment between the question and the answer agrees.
    behind, ahead = theirs - now(), asked - theirs
    if (skew := max(behind, ahead)) <= _MOST_SKEW:
        return Finding("ok", "Clock", "This machine and Redis agree.")
    way = "ahead of" if ahead > 0 else "behind"
    return Finding("warning", "Clock", f"This machine is {skew:,.0f} s {way} Redis.", cure)
