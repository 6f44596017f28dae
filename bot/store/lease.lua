-- Take the jobs that are due. Each stays in `due`, moved to the end of its lease,
-- so the work of a worker that dies comes due again by itself.
-- KEYS: due, leases, again. ARGV: now, the end of the lease, the holder, how many at most.
-- Returns when the next job is due, then the jobs taken.
local due, leases, again = KEYS[1], KEYS[2], KEYS[3]
local jobs = redis.call('ZRANGEBYSCORE', due, '-inf', ARGV[1], 'LIMIT', 0, ARGV[4])
for _, job in ipairs(jobs) do
  redis.call('ZADD', due, ARGV[2], job)
  redis.call('HSET', leases, job, ARGV[3])
  redis.call('ZREM', again, job)
end
return {redis.call('ZRANGE', due, 0, 0, 'WITHSCORES')[2] or 'inf', unpack(jobs)}
