-- Take the jobs that are due. Each stays in its queue, moved to the end of its lease,
-- so the work of a worker that dies comes due again by itself.
-- KEYS: queues. ARGV: now, the end of the lease, its token, the format, then how many to take from each.
-- Returns the latest time that a process has reached, when the next job is due,
-- then {job, lapsed, faults, outages} for each job that was taken.
-- Returns nothing if the data is of a newer format: this process could only fail at its jobs.
local leases, again, failures = 'nardy:jobs:leases', 'nardy:jobs:again', 'nardy:jobs:failures'
local now = tonumber(ARGV[1])
local taken, upcoming = {}, nil

local latest, written = unpack(redis.call('MGET', 'nardy:jobs:time', 'nardy:format'))
if (tonumber(written) or 0) > tonumber(ARGV[4]) then
  return nil
end

-- A time that is over a day ahead was wrong, and no clock follows it.
local behind = (tonumber(latest) or 0) - now
if behind < -2 or behind > 86400 then
  redis.pcall('SET', 'nardy:jobs:time', ARGV[1])
end

local function first(queue)
  return redis.call('ZRANGE', queue, 0, 0, 'WITHSCORES')[2]
end

for i, queue in ipairs(KEYS) do
  local at = first(queue)
  if at and tonumber(at) <= now then
    for _, job in ipairs(redis.call('ZRANGEBYSCORE', queue, '-inf', ARGV[1], 'LIMIT', 0, ARGV[i + 4])) do
      redis.call('ZADD', queue, ARGV[2], job)
      redis.call('ZREM', again, job)
      local lapsed = 1 - redis.call('HSET', leases, job, ARGV[3])
      if lapsed == 1 then
        redis.call('HINCRBY', failures, 'fault ' .. job, 1)
      end
      local counts = redis.call('HMGET', failures, 'fault ' .. job, 'outage ' .. job)
      table.insert(taken, {job, lapsed, tonumber(counts[1] or 0), tonumber(counts[2] or 0)})
    end
    at = first(queue)
    if tonumber(at) <= now and redis.call('EXISTS', 'nardy:jobs:bell') == 0 then
      redis.call('LPUSH', 'nardy:jobs:bell', '') -- notify another worker of the rest
    end
  end
  if at and (not upcoming or tonumber(at) < tonumber(upcoming)) then
    upcoming = at
  end
end
return {latest, upcoming or 'inf', taken}
