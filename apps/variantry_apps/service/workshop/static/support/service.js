// HTTP requests to the service.

/**
 * Sends a POST if there is a body, or else a GET. A refusal is thrown with the service's message.
 * @param {string} path
 * @param {object} [body]
 * @param {{token?: string, signal?: AbortSignal}} more
 */
export async function request(path, body, { token, signal } = {}) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const isFile = body instanceof ArrayBuffer;
  if (body) headers.set("Content-Type", isFile ? "application/octet-stream" : "application/json");
  const sent = body ? { method: "POST", body: isFile ? body : JSON.stringify(body) } : {};
  const answer = await fetch(path, { headers, signal, ...sent }).catch(() => {
    throw new Error("the service does not answer; is it still running?");
  });
  if (answer.ok) return answer;
  const refusal = await answer.json().catch(() => ({ message: answer.statusText }));
  throw new Error(refusal.message, { cause: refusal.code });
}

/** @type {(path: string, body?: object, token?: string) => Promise<any>} */
export const requestJson = async (path, body, token) =>
  (await request(path, body, { token })).json();

/** @param {string} id */
export const matchPath = (id) => `matches/${encodeURIComponent(id)}`;
