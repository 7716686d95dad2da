import { gettext } from "../i18n.js";
import { table } from "../table/table.js";

/**
 * Asks the API about this game. Throws an error whose message is for the reader.
 *
 * @param {string} route
 * @param {object} [body] makes it a POST
 */
export async function request(route, body) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const options = body && {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": token },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/v1/games/${table.state.id}/${route}`, options).catch(() => {});
  const answer = await response?.json().catch(() => {});
  if (response?.ok && answer) return answer;
  throw new Error(answer?.message ?? gettext("The server could not be reached."));
}
