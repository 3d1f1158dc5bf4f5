// Renders each endpoint's response. Every value becomes a text node, never markup.

const $ = (selector) => document.querySelector(selector);
const formatCount = (number) => number.toLocaleString("en");
const formatMillis = (millis) => `${millis.toFixed(millis < 100 ? 1 : 0)} ms`;
const formatTime = (instant) => new Date(instant).toLocaleTimeString();

/** The paths of the POST requests in flight. */
const pendingActions = new Set();

/** An error that has not recurred for this long is no longer active. */
const ACTIVE_ERROR_MILLIS = 300_000;

function createElement(name, className, ...children) {
  const node = document.createElement(name);
  node.className = className;
  node.append(...children);
  return node;
}

function formatDuration(seconds) {
  if (seconds == null) return "–";
  const roundedSeconds = Math.max(0, Math.round(seconds));
  if (roundedSeconds < 60) return `${roundedSeconds} s`;
  return roundedSeconds < 3600 ? `${Math.floor(roundedSeconds / 60)} min ${roundedSeconds % 60} s` : `${(roundedSeconds / 3600).toFixed(1)} h`;
}

function createBar(fraction) {
  const node = createElement("span", "bar");
  node.style.setProperty("--share", `${Math.min(100, 100 * fraction)}%`);
  return node;
}

const createError = (text) => createElement("span", "error", text ?? "");

/** On a narrow screen, the columns at `primaryColumns` form a row's first line, and the others follow with labels. */
function createTable(headings, rows, primaryColumns = [0]) {
  if (rows.length === 0) return createElement("p", "faint", "None.");
  const createCell = (value, column) => {
    const isPrimary = primaryColumns.includes(column);
    const cell = createElement("td", isPrimary ? "primary" : "", value);
    if (!isPrimary && ["", "–"].includes(cell.textContent)) cell.className = "absent";
    if (!isPrimary && headings[column]) cell.dataset.label = headings[column];
    return cell;
  };
  return createElement("table", "",
    createElement("tr", "headings", ...headings.map((heading) => createElement("th", "", heading))),
    ...rows.map((values) => createElement("tr", "", ...values.map(createCell))));
}

/** Updates only what differs, so that focus and text selection survive a poll. */
function patchChildren(parent, newNodes) {
  newNodes.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName || old.nodeValue !== node.nodeValue) old.replaceWith(node);
    else if (node instanceof Element) patchElement(old, node);
  });
  while (parent.childNodes.length > newNodes.length) parent.lastChild.remove();
}

function patchElement(old, element) {
  old.getAttributeNames().filter((name) => !element.hasAttribute(name)).forEach((name) => old.removeAttribute(name));
  [...element.attributes].filter(({ name, value }) => old.getAttribute(name) !== value).forEach(({ name, value }) => old.setAttribute(name, value));
  patchChildren(old, [...element.childNodes]);
}

/** Renders a section from an endpoint's response, or hides it if the response is null. */
function updatePanel(id, response, render, summary) {
  $(`#${id}`).hidden = !response;
  if (!response) return;
  patchChildren($(`#${id} > div`), [render(response)].flat());
  if (summary) $(`#${id} h2 span`).textContent = summary(response);
}

/** A run-time error also has the node that was being processed, and the template stack. */
function createDiagnostic({ file, line, column, message, input, stack = [] }) {
  const formatLocation = (location) => (location.file ? ` (${location.file}${location.line ? `:${location.line}` : ""})` : "");
  const trace = [
    ...(input ? [`processing ${input.node}${formatLocation(input)}`] : []),
    ...stack.map((frame) => `in ${frame.name}${formatLocation(frame)}`),
  ];
  return createElement("div", "diagnostic", `${file}:${line}:${column}: ${message}`, ...trace.map((text) => createElement("div", "faint", text)));
}

function showProblems({ generation, armedAt, lastRefusal, contentProblems }) {
  const createProblemList = (heading, problems) => [
    createElement("h2", "error", heading),
    createElement("ul", "", ...problems.map((p) => createElement("li", "", createDiagnostic(p)))),
  ];
  const isRejected = lastRefusal && new Date(lastRefusal.at) >= new Date(armedAt);
  const parts = [
    isRejected ? createProblemList(`The refresh at ${formatTime(lastRefusal.at)} was rejected; generation ${generation} remains armed`, lastRefusal.problems) : [],
    contentProblems.length > 0 ? createProblemList("Content that failed to load", contentProblems) : [],
  ].flat();
  $("#problems").hidden = parts.length === 0;
  patchChildren($("#problems"), parts);
}

const isFailing = ({ state }) => state === "stale" || state === "failed";

/** A source's error is active until the source loads. A page's is active while it recurs in the armed generation. */
function isActiveError({ source, generation, lastAt }, site, sources) {
  const sourceStatus = sources?.sources.find(({ name }) => name === source);
  if (sourceStatus) return isFailing(sourceStatus);
  return generation === site.generation && Date.now() - new Date(lastAt) < ACTIVE_ERROR_MILLIS;
}

function showErrors(response, activeErrors) {
  const createRow = (error) => [
    createElement("span", activeErrors.includes(error) ? "error" : "faint", error.pages.join(", ") || error.source || "–"),
    activeErrors.includes(error) ? createError("active") : createElement("span", "faint", "earlier"),
    formatCount(error.count), formatTime(error.lastAt), createDiagnostic(error)];
  const sortErrors = (errors) => [...activeErrors, ...errors.filter((error) => !activeErrors.includes(error))];
  $("#errors").classList.toggle("failing", activeErrors.length > 0);
  updatePanel("errors", response?.errors.length > 0 ? response : null,
    ({ errors }) => createTable(["Pages", "State", "Count", "Last", "Error"], sortErrors(errors).map(createRow), [0, 1]),
    () => "in the last 24 hours; the log has the values that are masked here");
}

function showSlowestPages(response) {
  const createRow = ({ page, renders, meanMillis, maxMillis }) =>
    [page, formatMillis(meanMillis), createBar(meanMillis / response.slowest[0].meanMillis), maxMillis > 0 ? formatMillis(maxMillis) : "–", formatCount(renders)];
  updatePanel("slowest", response, ({ slowest }) => createTable(["Page", "Mean", "", "Recent max", "Renders"], slowest.map(createRow), [0, 1]));
}

function showNodes(fleet) {
  const classByState = { current: "second", following: "faint" };
  const createRow = ({ name, self, state, generation, digest, seenSecondsAgo, lastError }) =>
    [self ? `${name} (this one)` : name, createElement("span", classByState[state] ?? "error", state), formatCount(generation),
      digest.slice(0, 12), self ? "–" : `${formatDuration(seenSecondsAgo)} ago`, createError(lastError)];
  updatePanel("nodes", fleet?.nodes.length > 1 ? fleet : null,
    ({ nodes }) => createTable(["Node", "State", "Generation", "Files", "Last seen", "Last error"], nodes.map(createRow), [0, 1]),
    ({ nodes, message }) => message ?? `${nodes.filter(({ state }) => state === "current").length} of ${nodes.length} current`);
}

function showRenderers(pool, armedGeneration) {
  const createTile = ({ generation, language, renders, busy }) =>
    createElement("div", generation === armedGeneration ? "tile fired" : "tile",
      createElement("b", "", generation ? `Generation ${generation}` : "Not yet used"),
      [busy ? "busy" : "idle", language, `${formatCount(renders)} renders`].filter(Boolean).join(" · "));
  updatePanel("renderers", pool,
    ({ renderers }) => renderers.map(createTile),
    ({ active, idle, waiting, stuck }) => `${active} active, ${idle} idle, ${waiting} waiting${stuck ? `, ${stuck} stuck` : ""}`);
}

function showConnections(response) {
  const render = ({ connections }) => {
    const oldest = Math.max(60, ...connections.map((connection) => connection.ageSeconds));
    return createTable(["No.", "Pool", "Age", "", "State"], connections.map(({ id, pool, ageSeconds, inUse }) =>
      [id, pool, formatDuration(ageSeconds), createBar(ageSeconds / oldest), inUse ? "in use" : "idle"]), [0, 1, 2, 4]);
  };
  updatePanel("connections", response, render, ({ retired }) => `${formatCount(retired)} retired`);
}

function showIds(response) {
  updatePanel("globalids", response, ({ classes }) =>
    createTable(["Class", "Block", "Remaining", "", "Refills", ""], classes.map(({ name, block, remaining, refills, lastError }) =>
      [name, block ? `${block.first}–${block.last}` : "–", formatCount(remaining), createBar(remaining / (block?.size ?? 1)), formatCount(refills), createError(lastError)])));
}

function showSources(response) {
  const reload = (name) => {
    const button = createElement("button", "", "Reload");
    button.dataset.action = `sources/${encodeURIComponent(name)}`;
    button.ariaDisabled = pendingActions.has(button.dataset.action) ? "true" : null;
    button.ariaLabel = `Reload ${name}`;
    return button;
  };
  const createRow = ({ name, kind, state, entries, ageSeconds, nextLoad, lastError }) => {
    const className = isFailing({ state }) ? "error" : "faint";
    const failure = lastError ? `${formatTime(lastError.at)} ${lastError.message}` : "";
    return [name, kind, createElement("span", state === "fresh" ? "second" : className, state), formatCount(entries), formatDuration(ageSeconds),
      nextLoad ? formatTime(nextLoad) : "–", createElement("span", className, failure), reload(name)];
  };
  updatePanel("sources", response, ({ sources }) =>
    createTable(["Source", "Kind", "State", "Entries", "Age", "Next load", "Last error", ""], sources.map(createRow), [0, 2, 7]));
}

/** The totals of each upstream at the previous poll. Rate and latency are computed over the interval since. */
const previousUpstreamTotals = new Map();

function showUpstreams(response) {
  const time = performance.now();
  const createRow = ({ origin, active, requests, totalSeconds, errors, lastError }) => {
    const previous = previousUpstreamTotals.get(origin);
    previousUpstreamTotals.set(origin, { time, requests, totalSeconds });
    const requestCount = previous ? Math.max(0, requests - previous.requests) : 0;
    const rate = previous ? ((1000 * requestCount) / (time - previous.time)).toFixed(1) : "–";
    const latency = requestCount > 0 ? (totalSeconds - previous.totalSeconds) / requestCount : totalSeconds / Math.max(1, requests);
    return [origin, rate, `${(1000 * latency).toFixed(1)} ms`, formatCount(active), formatCount(requests), formatCount(errors),
      createError(lastError && `${formatTime(lastError.at)} ${lastError.message}`)];
  };
  updatePanel("upstreams", response?.upstreams.length > 0 ? response : null, ({ upstreams }) =>
    createTable(["Upstream", "Requests/s", "Latency", "Open", "Requests", "Errors", "Last error"], upstreams.map(createRow)));
}
