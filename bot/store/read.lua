-- The revision and the document of each record in KEYS.
local records = {}
for i, key in ipairs(KEYS) do
  records[i] = redis.call('HMGET', key, 'rev', 'doc')
end
return records
