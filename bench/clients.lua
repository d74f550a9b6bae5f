-- For wrk: requests from 10,000 clients behind one proxy. The addresses are only header values.
local requests, sent = {}, 0

function init()
  for i = 0, 9999 do
    wrk.headers['X-Forwarded-For'] = string.format('198.18.%d.%d', math.floor(i / 250), i % 250 + 1)
    requests[i] = wrk.format()
  end
end

function request()
  sent = sent + 1
  return requests[sent * 7919 % 10000]
end
