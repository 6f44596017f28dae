-- Write everything or nothing.
-- KEYS: due, leases, again, then each record that was read.
-- ARGV: the revision read for each of those records, then the writes as JSON.
-- Documents follow unparsed, in the order of their `put` writes.
local due, leases, again = KEYS[1], KEYS[2], KEYS[3]
local records = #KEYS - 3

for i = 1, records do
  if (redis.call('HGET', KEYS[i + 3], 'rev') or '0') ~= ARGV[i] then
    return 0
  end
end

local document = records + 1
for _, write in ipairs(cjson.decode(ARGV[records + 1])) do
  local verb, key, first, second = write[1], write[2], write[3], write[4]
  if verb == 'put' then
    document = document + 1
    redis.call('HSET', key, 'doc', ARGV[document])
    redis.call('HINCRBY', key, 'rev', 1)
    if first == '' then redis.call('PERSIST', key) else redis.call('EXPIRE', key, first) end
  elseif verb == 'drop' then
    redis.call('DEL', key)
  elseif verb == 'rank' then
    redis.call('ZADD', key, second, first)
  elseif verb == 'expire' then
    redis.call('EXPIRE', key, first)
  elseif verb == 'unrank' then
    redis.call('ZREM', key, first)
  elseif redis.call('HEXISTS', leases, key) == 1 then
    -- A job in hand must not start twice; it comes back when its worker is done.
    redis.call('ZADD', again, 'LT', first, key)
  else
    redis.call('ZADD', due, 'LT', first, key)
  end
end
return 1
