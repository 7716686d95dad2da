/** Helpers for the DOM. Those that search take an optional element to search in. */

/**
 * Finds an element, and throws if the page lacks it.
 *
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {Kind}
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {Kind} */ (element);
}

/** Reads what a template wrote with `json_script`. @param {string} selector */
export function readJson(selector) {
  return JSON.parse(find(selector).textContent ?? "");
}

/**
 * Gives `parent` a new last child, and returns that.
 *
 * @param {Element} parent
 * @param {string} tag
 * @param {Partial<HTMLElement>} [properties]
 */
export function append(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/**
 * Skips an unchanged text, because setting it costs a layout and is spoken again.
 *
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Calls `listener` for each click on the controls with this `data-action`, unless disabled.
 *
 * @param {string} action
 * @param {() => void} listener
 * @param {ParentNode} [root]
 */
export function onAction(action, listener, root = document) {
  for (const control of root.querySelectorAll(`[data-action="${action}"]`)) {
    control.addEventListener("click", (event) => {
      event.preventDefault();
      if (control.getAttribute("aria-disabled") !== "true") listener();
    });
  }
}

/**
 * Uses `aria-disabled`, because `disabled` would throw the keyboard's focus off the control.
 *
 * @param {Record<string, boolean>} actions whether each is enabled
 * @param {ParentNode} root
 */
export function enable(actions, root) {
  for (const [action, enabled] of Object.entries(actions)) {
    find(`[data-action="${action}"]`, root).setAttribute("aria-disabled", String(!enabled));
  }
}

/** Whether Back or Forward has brought this page, which the browser may then have kept. */
export function cameBack() {
  const [entry] = performance.getEntriesByType("navigation");
  return Reflect.get(entry ?? {}, "type") === "back_forward";
}

/** Whether this page is made for another site's frame. */
export function isFramed() {
  return Boolean(globalThis.location?.pathname.startsWith("/embed/"));
}

/** In a frame, the server is asked to ignore all cookies. @param {string} path of a route or socket */
export function asThisPage(path) {
  if (!isFramed()) return path;
  return `${path}${path.includes("?") ? "&" : "?"}anonymous=1&language=${document.documentElement.lang}`;
}

export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

/** By this cookie, the server knows a form that a double tap sends twice. A shared page sets none. */
export function ensureCsrfCookie() {
  if (csrfToken()) return;
  const digits = crypto.getRandomValues(new Uint8Array(32)).map((byte) => byte % 32);
  const token = [...digits].map((digit) => digit.toString(32)).join("");
  const secure = location.protocol === "https:" ? "; Secure" : "";
  document.cookie = `csrftoken=${token}; Path=/; SameSite=Lax${secure}`;
}

/**
 * Sends a form with these values in its fields.
 *
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} values
 */
export function submit(form, values) {
  for (const [name, value] of Object.entries(values)) form[name].value = value;
  form.requestSubmit();
}

/**
 * Scrolls a panel to the top of `scroller`, and focuses it. `scrollIntoView` would also scroll the
 * page around that.
 *
 * @param {HTMLElement} panel
 * @param {Element} scroller
 */
export function revealPanel(panel, scroller) {
  const top = panel.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  scroller.scrollBy({ top });
  panel.focus({ preventScroll: true });
}
