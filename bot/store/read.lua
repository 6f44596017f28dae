-- The revision and the document of each record in KEYS.
-- A key that is no record at all reads as an empty document, and so as a damaged one.
local records = {}
for i, key in ipairs(KEYS) do
  local record = redis.pcall('HMGET', key, 'rev', 'doc')
  if record.err then
    record = {false, ''}
  elseif record[1] and not record[2] then
    record[2] = ''
  end
  records[i] = record
end
return records
