import { asThisPage, csrfToken, isFramed } from "./dom.js";
import { gettext } from "./i18n.js";

/**
 * Calls the API. A thrown error has a message for the user. Its `cause` is the
 * server's refusal, if the server answered.
 *
 * @param {string} route
 * @param {object} [body] makes it a POST
 * @param {number} [timeoutMs]
 */
export async function request(route, body, timeoutMs) {
  const options = body && {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      "X-CSRFToken": csrfToken(),
    },
    body: JSON.stringify(body),
  };
  const signal = timeoutMs ? AbortSignal.timeout(timeoutMs) : null;
  const credentials = isFramed() ? "omit" : "same-origin";
  const url = asThisPage(`/api/v1/${route}`);
  const response = await fetch(url, { ...options, signal, credentials }).catch(() => {});
  const answer = await response?.json().catch(() => {});
  if (response?.ok && answer) return answer;
  throw new Error(answer?.message ?? gettext("The server could not be reached."), {
    cause: answer,
  });
}
