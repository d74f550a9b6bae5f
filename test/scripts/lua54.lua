-- Runs Redis scripts in Lua 5.4, where whole numbers are a type of their own and wrap at 2^63, as in Dragonfly.
-- Each line of input is a chunk that returns which script, the time, KEYS and ARGV. Each line of output is a reply.
local values, now = {}, 0

local commands = {
  TIME = function() return { tostring(now // 1000), tostring(now % 1000 * 1000) } end,
  SET = function(key, value) values[key] = value end,
  SETRANGE = function(key, offset, bytes)
    values[key] = values[key]:sub(1, offset) .. bytes .. values[key]:sub(offset + #bytes + 1)
  end,
  MGET = function(...)
    local found = {}
    for i, key in ipairs({ ... }) do found[i] = values[key] or false end
    return found
  end,
}
redis = { call = function(command, ...) return commands[command](...) end }
redis.pcall = redis.call
unpack = table.unpack
struct = { pack = string.pack, unpack = string.unpack }
-- The requests are lists of numbers, plain words and booleans.
cjson = { decode = function(text) return load('return ' .. text:gsub('%[', '{'):gsub('%]', '}'))() end }

-- Whole numbers of one width stand for MessagePack's.
cmsgpack = { pack = function(...) return string.pack(('j'):rep(select('#', ...)), ...) end }
function cmsgpack.unpack_limit(bytes, count, offset)
  local read = { string.unpack(('j'):rep(count), bytes, offset + 1) }
  local rest = table.remove(read) - 1
  return rest < #bytes and rest or -1, table.unpack(read)
end
function cmsgpack.unpack(bytes) return select(2, cmsgpack.unpack_limit(bytes, #bytes // 8, 0)) end

local scripts = { assert(loadfile(arg[1])), assert(loadfile(arg[2])) }
for line in io.lines() do
  local which
  which, now, KEYS, ARGV = load(line)()
  local reply = scripts[which]()
  if type(reply) == 'string' then reply = { reply:byte(1, -1) } end
  for i, number in ipairs(reply or {}) do reply[i] = string.format('%d', number) end
  print(reply and '[' .. table.concat(reply, ',') .. ']' or 'null')
  io.flush()
end
