-- Keep a copy of a record that cannot be read, and report it.
-- KEYS: the record, its copy, the reports. ARGV: the reason, the seconds to keep the copy.
-- Returns 1 if it is news.
local record, copy, reports = KEYS[1], KEYS[2], KEYS[3]
local news = redis.call('HSET', reports, record, ARGV[1])
local kind = redis.call('TYPE', record).ok
if kind == 'hash' then
  -- It stays where it is, so that a release which can read it finds it there.
  if redis.call('COPY', record, copy) == 0 then
    return news
  end
elseif kind ~= 'none' then
  redis.call('RENAME', record, copy)
end
redis.call('EXPIRE', copy, ARGV[2])
return 1
