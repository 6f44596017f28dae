-- Count one message against every budget, or against none.
-- A budget is a sorted set of messages by the time at which each arrived, at the latest.
-- KEYS: for each budget, its messages and its hold.
-- ARGV: now, the message, its latest arrival, then each budget's count and seconds.
-- Returns nothing if the message may go, and otherwise each budget's wait in milliseconds.
local now, message, arrival = tonumber(ARGV[1]), ARGV[2], ARGV[3]
local waits, refused = {}, false

for i = 1, #KEYS / 2 do
  local messages, hold = KEYS[2 * i - 1], KEYS[2 * i]
  local count, seconds = tonumber(ARGV[2 * i + 2]), tonumber(ARGV[2 * i + 3])
  local ready = math.max(now, tonumber(redis.call('GET', hold) or 0))
  redis.call('ZREMRANGEBYSCORE', messages, '-inf', now - seconds)

  -- A quarter of the budget may go at once. The rest is spread over the whole period,
  -- so that a busy chat slows down, and never spends everything and then stalls.
  local burst = math.floor(count / 4)
  local older = redis.call('ZREVRANGE', messages, burst, count - 1, 'WITHSCORES')
  for n = 1, #older / 2 do
    ready = math.max(ready, older[2 * n] + n * seconds / (count - burst))
  end
  waits[i] = math.ceil((ready - now) * 1000)
  refused = refused or waits[i] > 0
end
if refused then
  return waits
end

for i = 1, #KEYS / 2 do
  redis.call('ZADD', KEYS[2 * i - 1], arrival, message)
  redis.call('EXPIRE', KEYS[2 * i - 1], math.ceil(ARGV[2 * i + 3]) + 1)
end
return {}
