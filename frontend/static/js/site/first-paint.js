// This is not a module, because modules run after the first paint.

// Apply the chosen look and the left-handed layout before anything is drawn.
for (const name of ["deck", "felt", "back", "left"]) {
  try {
    document.documentElement.dataset[name] = JSON.parse(localStorage[`kingsite:${name}`]);
  } catch {
    // Nothing was chosen, or storage is blocked.
  }
}

// A phone's own bar takes the header's colour.
document
  .querySelector('[name="theme-color"]')
  ?.setAttribute(
    "content",
    getComputedStyle(document.documentElement).getPropertyValue("--felt-dark"),
  );

// Ignore the second tap of a double tap if the first has put something else under the finger,
// such as a card behind a dialog, or a button on the next page.
{
  const [KEY, SOON_MS, NEAR_PX] = ["kingsite:tap", 500, 24];
  /** The last tap on a button or link. @type {{x: number, y: number, at: number} | null} */
  let tap = null;
  /** @type {Element | null} */
  let tapped = null;
  let isSecondTap = false;
  try {
    tap = JSON.parse(sessionStorage[KEY]);
  } catch {
    // This is the first page, or storage is blocked.
  }

  /** @param {MouseEvent} event */
  const filterTap = (event) => {
    const { type, target, detail, x, y } = event;
    const at = performance.timeOrigin + event.timeStamp;
    if (type === "pointerdown") {
      isSecondTap =
        tap !== null &&
        Math.abs(at - tap.at) < SOON_MS &&
        Math.hypot(x - tap.x, y - tap.y) < NEAR_PX &&
        !tapped?.contains(document.elementFromPoint(tap.x, tap.y));
    } else if (detail === 0) return; // A key or a script has clicked.
    if (isSecondTap) {
      event.stopPropagation();
      event.preventDefault();
    } else if (type === "click" && target instanceof Element) {
      tapped = target.closest("a, button:not([data-cell], [data-stock])");
      tap = tapped && { x, y, at };
      try {
        sessionStorage[KEY] = JSON.stringify(tap);
      } catch {
        // Storage is blocked, so the tap is remembered only on this page.
      }
    }
  };
  addEventListener("pointerdown", filterTap, true);
  addEventListener("click", filterTap, true);
}
