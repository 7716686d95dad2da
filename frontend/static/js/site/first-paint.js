// A classic script, because modules run too late for these two.

// The page's HTML would flash in the wrong deck, or for the wrong hand.
for (const name of ["deck", "left"]) {
  try {
    document.documentElement.dataset[name] = JSON.parse(localStorage[`kingsite:${name}`]);
  } catch {
    // Nothing was chosen, or storage is blocked.
  }
}

// The second half of a double tap never presses what the first half has put under the finger:
// a card behind a dialog, or a button on the next page.
{
  const [KEY, SOON_MS, NEAR_PX] = ["kingsite:tap", 500, 24];
  /** The last tap on a button or link. @type {{x: number, y: number, at: number} | null} */
  let tap = null;
  /** @type {Element | null} */
  let tapped = null;
  let isEcho = false;
  try {
    tap = JSON.parse(sessionStorage[KEY]);
  } catch {
    // This is the first page, or storage is blocked.
  }

  /** @param {MouseEvent} event */
  const heed = (event) => {
    const { type, target, detail, x, y } = event;
    const at = performance.timeOrigin + event.timeStamp;
    if (type === "pointerdown") {
      isEcho =
        tap !== null &&
        Math.abs(at - tap.at) < SOON_MS &&
        Math.hypot(x - tap.x, y - tap.y) < NEAR_PX &&
        !tapped?.contains(document.elementFromPoint(tap.x, tap.y));
    } else if (detail === 0) return; // By a key, or by a script.
    if (isEcho) {
      event.stopPropagation();
      event.preventDefault();
    } else if (type === "click" && target instanceof Element) {
      tapped = target.closest("a, button:not([data-cell], [data-stock])");
      tap = tapped && { x, y, at };
      try {
        sessionStorage[KEY] = JSON.stringify(tap);
      } catch {
        // Then it holds within this page alone.
      }
    }
  };
  addEventListener("pointerdown", heed, true);
  addEventListener("click", heed, true);
}
