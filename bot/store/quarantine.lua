-- Keep a copy of a record that cannot be read, and report it.
-- KEYS: the record, its copy, the reports. ARGV: the reason, the seconds to keep the copy.
-- Returns 1 if there was no copy yet.
local record, copy, reports = KEYS[1], KEYS[2], KEYS[3]
redis.call('HSET', reports, record, ARGV[1])
-- The record stays where it is, so that a release which can read it finds it there.
local copied = redis.call('COPY', record, copy)
if copied == 1 then
  redis.call('EXPIRE', copy, ARGV[2])
end
return copied
