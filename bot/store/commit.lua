-- Write everything or nothing.
-- KEYS: each record that was read.
-- ARGV: the SHA-1 of each as it was read, or '' for none; the format; then the writes as JSON.
-- One of those gives the time, which is kept for a process that starts after a clock's step back.
-- Documents follow unparsed, in the order of their `put` writes.
-- Returns 1, or 0 if a record has changed, or -1 if the data is of a newer format.
local format = tonumber(ARGV[#KEYS + 1])
local written, backup = unpack(redis.call('MGET', 'nardy:format', 'nardy:backup:marker'))
if (tonumber(written) or 0) > format then
  return -1
elseif written and written:sub(1, 9) == 'restoring' then
  return redis.error_reply('BUSY a restore has not finished')
end
for i, key in ipairs(KEYS) do
  local record = redis.call('MGET', key)[1] -- unlike GET, it never fails
  if (record and redis.sha1hex(record) or '') ~= ARGV[i] then
    return 0
  end
end

-- Redis undoes nothing when a script fails half-way, so what is no sorted set is quarantined.
local function write(command, key, ...)
  if type(redis.pcall(command, key, ...)) == 'table' then
    if redis.call('TYPE', key).ok ~= 'zset' then
      redis.pcall('RENAME', key, 'nardy:aside:' .. key)
    end
    redis.call(command, key, ...)
  end
end

-- A running backup reads again whatever changes: a key, or one member of a sorted set.
local function note(verb, key, member)
  if verb == 'rank' or verb == 'unrank' then
    key = key .. '\255' .. member
  elseif verb == 'schedule' then
    key = 'nardy:due:' .. string.match(key, '^[^:]*') .. '\255' .. key
  elseif verb ~= 'put' and verb ~= 'drop' then
    return -- an index's expiry is read with the member that it came with
  end
  redis.call('SADD', 'nardy:backup:touched', key)
  redis.call('EXPIRE', 'nardy:backup:touched', 60) -- it outlasts the marker
end

-- A full Redis refuses only a script's first write, so that is one which needs memory.
redis.call('SET', 'nardy:format', format)

local document = #KEYS + 2
for _, change in ipairs(cjson.decode(ARGV[#KEYS + 2])) do
  local verb, key, first, second = change[1], change[2], change[3], change[4]
  if backup then
    note(verb, key, first)
  end
  if verb == 'put' then
    document = document + 1
    redis.call('SET', key, ARGV[document], unpack(first == '' and {} or {'EX', first}))
  elseif verb == 'drop' then
    redis.call('DEL', key)
  elseif verb == 'rank' then
    write('ZADD', key, second, first)
  elseif verb == 'expire' then
    redis.call('EXPIRE', key, first)
  elseif verb == 'unrank' then
    write('ZREM', key, first)
  elseif verb == 'time' then
    if tonumber(key) > (tonumber(redis.call('MGET', 'nardy:jobs:time')[1]) or 0) + 1 then
      redis.call('SET', 'nardy:jobs:time', key, 'XX') -- the first lease makes it
    end
  elseif verb == 'announce' then
    if type(redis.pcall('XADD', 'nardy:feed:changes', 'MAXLEN', '~', 1000, '*', 'id', key)) == 'table' then
      redis.call('DEL', 'nardy:feed:changes') -- it is no stream, and the next commit makes one
    end
  elseif verb == 'notify' then
    redis.call('LPUSH', 'nardy:jobs:bell', '')
    redis.call('LTRIM', 'nardy:jobs:bell', 0, 0)
  elseif redis.call('HEXISTS', 'nardy:jobs:leases', key) == 1 then
    -- A running job must not start twice; it comes back when its worker is done.
    write('ZADD', 'nardy:jobs:again', 'LT', first, key)
  else
    write('ZADD', 'nardy:due:' .. string.match(key, '^[^:]*'), 'LT', first, key)
  end
end
return 1
