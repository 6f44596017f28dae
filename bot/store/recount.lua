-- Move a message to another time in each budget.
-- KEYS: the budgets' messages. ARGV: the message, the time, then the seconds to keep each budget.
for i, messages in ipairs(KEYS) do
  redis.call('ZADD', messages, ARGV[2], ARGV[1])
  redis.call('EXPIRE', messages, ARGV[i + 2])
end
