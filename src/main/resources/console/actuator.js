// Client for the Actuator endpoints.

/** `token` is the one that was rejected, or null if none was sent. */
class UnauthorizedError extends Error {
  constructor(token) {
    super();
    this.token = token;
  }
}

/** The server responded, but not with the endpoint's data. */
class StatusError extends Error {}

const actuatorRoot = location.pathname.replace(/console$/, "");

/** A header value is a sequence of bytes, so the token is sent as UTF-8, as curl sends it. */
function createHeaders(token) {
  if (token === null) return {};
  try {
    const bytes = Array.from(new TextEncoder().encode(token), (byte) => String.fromCharCode(byte));
    return new Headers({ Authorization: `Bearer ${bytes.join("")}` });
  } catch {
    throw new UnauthorizedError(token);
  }
}

/** Resolves to the status and the JSON body, if there is one. */
async function callEndpoint(path, method = "GET") {
  const token = sessionStorage.getItem("token");
  const response = await fetch(actuatorRoot + path, {
    method,
    headers: createHeaders(token),
    signal: method === "GET" ? AbortSignal.timeout(10_000) : undefined,
  });
  // A server rejects a token that is too long, or has a control character, as a malformed request.
  const isMalformed = token !== null && method === "GET" && [400, 431].includes(response.status);
  if (response.status === 401 || isMalformed) throw new UnauthorizedError(token);
  return { status: response.status, body: await response.json().catch(() => null) };
}

/** Resolves to null if the endpoint is absent, as the database endpoints are for a static directory. */
async function readEndpoint(path) {
  const { status, body } = await callEndpoint(path);
  return status === 200 ? body : null;
}

async function readRequiredEndpoint(path) {
  const { status, body } = await callEndpoint(path);
  if (status !== 200 || !body) throw new StatusError(`GET ${path} returned ${status}`);
  return body;
}
