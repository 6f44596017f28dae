-- Extend the leases that are still ours.
-- KEYS: the queue of each running job. ARGV: the new end of the leases, then each job and token.
for i, queue in ipairs(KEYS) do
  if redis.call('HGET', 'nardy:jobs:leases', ARGV[2 * i]) == ARGV[2 * i + 1] then
    redis.call('ZADD', queue, ARGV[1], ARGV[2 * i])
  end
end
