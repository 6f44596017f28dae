-- End a lease. The job is removed only if nobody has asked for it since it was taken.
-- KEYS: its queue. ARGV: the job, the lease's token, when to run it again or '', how it went.
-- Returns when the job is due again, if it is.
local leases, again, failures = 'nardy:jobs:leases', 'nardy:jobs:again', 'nardy:jobs:failures'
local queue, job, retry, outcome = KEYS[1], ARGV[1], ARGV[3], ARGV[4]
if redis.call('HGET', leases, job) ~= ARGV[2] then
  return false
end
redis.call('HDEL', leases, job)
if outcome == 'done' then
  redis.call('HDEL', failures, 'fault ' .. job, 'outage ' .. job)
  redis.call('HDEL', 'nardy:aside', job)
elseif outcome ~= 'held' then
  redis.call('HINCRBY', failures, outcome .. ' ' .. job, 1)
end

local at = redis.call('ZSCORE', again, job)
if at then
  redis.call('ZREM', again, job)
end
if retry ~= '' and (not at or tonumber(retry) < tonumber(at)) then
  at = retry
end
if at then redis.call('ZADD', queue, at, job) else redis.call('ZREM', queue, job) end
return at
