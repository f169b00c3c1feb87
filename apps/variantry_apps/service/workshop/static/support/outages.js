// Telling a failure of the service from its refusal of what the user has asked.

import { requestJson } from "../../../component/static/support/service.js";

export const RETRY_MILLISECONDS = 2000;
// A request that got no answer from the service itself has no code.
const PASSING = [undefined, "busy", "no_database", "stopping", "too_fast"];

/** Whether the same request may well succeed later. @param {unknown} error */
export const isOutage = (error) =>
  error instanceof Error && PASSING.some((code) => code === error.cause);

export const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));

/** Like `requestJson`, but it asks again for as long as there is an outage.
 * @param {string} path
 * @param {object} [body]
 * @param {{signal?: AbortSignal, onoutage?: (error: Error) => void}} more */
export async function requestPatiently(path, body, { signal, onoutage } = {}) {
  for (;;) {
    try {
      return await requestJson(path, body);
    } catch (error) {
      if (!isOutage(error)) throw error;
      onoutage?.(/** @type {Error} */ (error));
    }
    await pause();
    if (signal?.aborted) return undefined;
  }
}
