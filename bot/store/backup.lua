-- One step of a backup: renew its marker, and read keys or members of sorted sets.
-- A member is named by its key, the byte 255 and itself, as commit.lua notes it.
-- ARGV: the marker as the last step left it or '', its next value, its seconds,
-- how many of the commits' notes to take, then more names to read.
-- Returns nothing if the marker is not ours. Otherwise: how many notes are left,
-- and {key, type, milliseconds to live, contents} for each name.
local marker, touched = 'nardy:backup:marker', 'nardy:backup:touched'
if (redis.call('GET', marker) or '') ~= ARGV[1] then
  return false
end
-- A full Redis refuses only a script's first write, so that is one which needs no memory.
if ARGV[1] == '' then redis.call('DEL', touched) else redis.call('EXPIRE', touched, ARGV[3]) end
redis.call('SET', marker, ARGV[2], 'EX', ARGV[3])

local function contents(key, kind)
  if kind == 'hash' then
    return redis.call('HGETALL', key)
  elseif kind == 'zset' then
    -- A long one would stall the games, and is asked for member by member.
    return redis.call('ZCARD', key) <= 200 and redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
  elseif kind == 'string' then
    return redis.call('GET', key)
  elseif kind == 'list' then
    return redis.call('LRANGE', key, 0, -1)
  end
  return kind == 'set' and redis.call('SMEMBERS', key)
end

local names = ARGV[4] == '0' and {} or redis.call('SPOP', touched, ARGV[4])
for i = 5, #ARGV do
  table.insert(names, ARGV[i])
end
local found = {}
for i, name in ipairs(names) do
  local key, member = string.match(name, '^([^\255]*)\255(.*)$')
  key = key or name
  local kind = redis.call('TYPE', key).ok
  local held = member and kind == 'zset' and {member, redis.call('ZSCORE', key, member)}
  found[i] = {key, kind, redis.call('PTTL', key), held or contents(key, kind)}
end
return {redis.call('SCARD', touched), found}
