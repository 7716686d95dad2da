import { csrfToken } from "./dom.js";
import { gettext } from "./i18n.js";

/**
 * Asks the API. Throws an error whose message is for the reader, and whose `cause` is the
 * refusal, if it was one.
 *
 * @param {string} route
 * @param {object} [body] makes it a POST
 */
export async function request(route, body) {
  const options = body && {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      "X-CSRFToken": csrfToken(),
    },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/v1/${route}`, options).catch(() => {});
  const answer = await response?.json().catch(() => {});
  if (response?.ok && answer) return answer;
  throw new Error(answer?.message ?? gettext("The server could not be reached."), {
    cause: answer,
  });
}
