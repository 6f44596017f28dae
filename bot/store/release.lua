-- End a lease. The job is removed only if nobody has asked for it since it was taken.
-- KEYS: due, leases, again. ARGV: the job, its holder, when to run it again or ''.
-- Returns 1 if the job is still due.
local due, leases, again = KEYS[1], KEYS[2], KEYS[3]
local job, retry = ARGV[1], ARGV[3]
if redis.call('HGET', leases, job) ~= ARGV[2] then
  return 0
end
if retry ~= '' then
  redis.call('ZADD', again, 'LT', retry, job)
end
local at = redis.call('ZSCORE', again, job)
redis.call('HDEL', leases, job)
redis.call('ZREM', again, job)
if not at then
  redis.call('ZREM', due, job)
  return 0
end
redis.call('ZADD', due, at, job)
return 1
