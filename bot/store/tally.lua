-- KEYS: a count that is kept for a minute, and a little over.
local count = redis.call('INCR', KEYS[1])
redis.call('EXPIRE', KEYS[1], 90)
return count
