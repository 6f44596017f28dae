-- Run a batch of a restore's commands.
-- ARGV: the restore's mark, then each command: the count of its words, and the words.
-- Returns 0 if the mark has gone, and otherwise 1.
if redis.call('GET', 'nardy:format') ~= ARGV[1] then
  return 0
end
-- A full Redis refuses only a script's first write, so that is one which needs memory.
redis.call('SET', 'nardy:format', ARGV[1])
local i = 2
while i <= #ARGV do
  local last = i + ARGV[i]
  if ARGV[i + 1]:sub(1, 1) == 'Z' and redis.call('TYPE', ARGV[i + 2]).ok ~= 'zset' then
    redis.call('DEL', ARGV[i + 2]) -- a damaged key, which a commit replaced during the backup
  end
  redis.call(unpack(ARGV, i + 1, last))
  i = last + 1
end
return 1
