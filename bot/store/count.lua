-- Add one to the count in KEYS, which is kept for a little over a minute.
local count = redis.call('INCR', KEYS[1])
redis.call('EXPIRE', KEYS[1], 90)
return count
