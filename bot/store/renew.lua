-- KEYS: due, leases. ARGV: the holder, the new end of the lease, then the jobs in hand.
for i = 3, #ARGV do
  if redis.call('HGET', KEYS[2], ARGV[i]) == ARGV[1] then
    redis.call('ZADD', KEYS[1], ARGV[2], ARGV[i])
  end
end
