-- wrk script. Arguments: a unique round ID, optionally followed by a body and a Cookie header. In the path and the
-- body, NEW is replaced with a unique fixed-length value for each request. The body @FILE posts that file unchanged.
-- If VALUES_FILE is set in the environment, NEW is replaced with successive lines of that file.

function init(args)
  local round_id, body, cookie = args[1], args[2], args[3]
  if body then
    wrk.method = "POST"
    wrk.headers["Content-Type"] = wrk.headers["Content-Type"] or "application/x-www-form-urlencoded"
    wrk.headers["Cookie"] = cookie ~= "" and cookie or nil
  end
  if body and body:sub(1, 1) == "@" then
    local constant = wrk.format(nil, nil, nil, assert(io.open(body:sub(2), "rb")):read("*a"))
    request = function() return constant end
    return
  end
  local placeholder = round_id .. "0000000"
  local template = wrk.format(nil, (wrk.path:gsub("NEW", placeholder)), nil, body and (body:gsub("NEW", placeholder)))
  local count = 0
  if os.getenv("VALUES_FILE") then
    local values = {}
    for line in io.lines(os.getenv("VALUES_FILE")) do
      values[#values + 1] = line
    end
    -- Each round starts at another line, far from those of recent rounds.
    count = math.floor(#values * (tonumber(round_id:sub(2)) * 0.618034 % 1))
    request = function()
      count = count + 1
      return (template:gsub(placeholder, function() return values[count % #values + 1] end))
    end
    return
  end
  request = function()
    count = count + 1
    return (template:gsub(placeholder, string.format("%s%07d", round_id, count)))
  end
end

-- wrk starts a thread with the script's request function only if there is one at load.
function request() end

function done(summary, latency)
  local errors = summary.errors
  print(summary.requests, summary.duration, latency:percentile(50), latency:percentile(99),
    errors.connect + errors.read + errors.write + errors.status + errors.timeout)
end
