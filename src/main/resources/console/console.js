// Polls once a second, and wires up the buttons.

const NOTICE_MILLIS = 6000;

const requestChart = new Chart($("#requests"), ["first", "second", "error"]);
const timeChart = new Chart($("#times"), ["first", "third"]);
let previousSample = null;
let isTokenRejected = false;
let noticeTimer;

/** Resolves to the response of the pages endpoint, which is null if it is not exposed. */
async function updatePanels() {
  const [site, pool, connections, ids, sources, upstreams, errors, pages] = await Promise.all([
    readRequiredEndpoint("refresh"),
    ...["renderers", "connections", "globalids", "sources", "upstreams", "errors", "pages"].map(readEndpoint),
  ]);
  const focusedAction = document.activeElement.dataset.action;
  const isSigningIn = $("#sign-in").contains(document.activeElement);
  const activeErrors = (errors?.errors ?? []).filter((error) => isActiveError(error, site, sources));
  const alert = activeErrors.length > 0 ? ` · ${activeErrors.length} active ${activeErrors.length === 1 ? "error" : "errors"}` : "";
  showStatus(`Generation ${site.generation}, armed at ${formatTime(site.armedAt)}${alert}`, alert !== "");
  setLocked(false);
  $("main").classList.remove("outdated");
  $("#requests").parentNode.hidden = $("#times").parentNode.hidden = !pages;
  showProblems(site);
  showErrors(errors, activeErrors);
  showSlowestPages(pages);
  showNodes(site.fleet);
  showRenderers(pool, site.generation);
  showConnections(connections);
  showIds(ids);
  showSources(sources);
  showUpstreams(upstreams);
  if (isSigningIn) $("main").focus({ preventScroll: true });
  // After a row is added or removed, the focused button belongs to another row.
  if (focusedAction) $(`[data-action="${CSS.escape(focusedAction)}"]`)?.focus({ preventScroll: true });
  return pages;
}

/** The totals are cumulative, so a rate is the delta between two polls. After a restart the delta is clamped to 0. */
function updateCharts(pages) {
  const now = pages && { ...pages, time: performance.now() };
  if (now && previousSample) {
    const delta = (name) => Math.max(0, now[name] - previousSample[name]);
    const perSecond = (name) => (1000 * delta(name)) / delta("time");
    requestChart.add(now.time, ["renders", "hits", "serverErrors"].map(perSecond));
    timeChart.add(now.time, delta("renders") > 0 ? [delta("renderMillis") / delta("renders"), now.p95Millis] : [null, null]);
  }
  previousSample = now;
}

/** Changes the text only if it differs, since a screen reader announces each change. */
function showStatus(text, isError) {
  patchChildren($("#status"), [document.createTextNode(text)]);
  $("#status").classList.toggle("error", isError);
}

/** A notice reports the result of one action, so it expires. Lasting conditions are in the status and the panels. */
function showNotice(text, isError = false) {
  clearTimeout(noticeTimer);
  $("#notice").textContent = text;
  $("#notice").classList.toggle("error", isError);
  noticeTimer = setTimeout(() => ($("#notice").textContent = ""), NOTICE_MILLIS);
}

function setLocked(isLocked) {
  const wasLocked = !$("#sign-in").hidden;
  $("main").hidden = $("#refresh").hidden = isLocked;
  $("#sign-in").hidden = !isLocked;
  if (isLocked && !wasLocked) $("#token").focus();
  if (!isLocked) isTokenRejected = false;
}

function showFailure(failure) {
  if (!(failure instanceof UnauthorizedError)) {
    $("main").classList.add("outdated");
    showStatus(`${failure instanceof StatusError ? failure.message : "Platen is not responding"}; retrying…`, true);
  } else if (failure.token === sessionStorage.getItem("token")) {
    // Otherwise another token was entered while the request was in flight.
    sessionStorage.removeItem("token");
    isTokenRejected ||= failure.token !== null;
    setLocked(true);
    showNotice("");
    showStatus(isTokenRejected ? "The token was rejected." : "Locked.", isTokenRejected);
  }
}

async function pollEndpoints() {
  await updatePanels().then(updateCharts).catch(showFailure);
  setTimeout(pollEndpoints, 1000);
}

/** Returns the arguments of showNotice for the response to `POST path`. */
function describeResult(path, { status, body }) {
  if (path === "refresh" && status === 422) return ["The refresh was rejected. Its errors are listed at the top.", true];
  if (status >= 300) return [`POST ${path} returned ${status}. ${body?.detail ?? body?.error ?? ""}`, true];
  if (path === "refresh") return [`Generation ${body.generation} is armed.`];
  if (path === "connections") return ["The connections are retired."];
  if (isFailing(body)) return [`${body.name} failed to load: ${body.lastError?.message ?? "see the log"}`, true];
  if (body.entries === 0) return [`${body.name} has no cached entries to reload. It loads when a page requests it.`];
  return [`Reloaded ${body.name}.`];
}

/** The button is not disabled meanwhile, because that would take the keyboard focus from it. */
async function postAction(button) {
  const path = button.dataset.action;
  if (pendingActions.has(path)) return;
  pendingActions.add(path);
  button.ariaDisabled = "true";
  showNotice("");
  try {
    showNotice(...describeResult(path, await callEndpoint(path, "POST")));
  } catch (failure) {
    showFailure(failure);
    if (!(failure instanceof UnauthorizedError)) showNotice(`POST ${path} got no response.`, true);
  } finally {
    pendingActions.delete(path);
    button.ariaDisabled = null;
  }
  await updatePanels().catch(showFailure);
}

document.onclick = ({ target }) => {
  if (target.dataset.action) postAction(target);
};
$("#sign-in").onsubmit = (event) => {
  event.preventDefault();
  sessionStorage.setItem("token", $("#token").value.trim());
  $("#token").value = "";
  showStatus("Connecting…", false);
};

pollEndpoints();
