/** How cards move. The page is already in its new state when any of this starts. */

export const calm = matchMedia("(prefers-reduced-motion: reduce)");
const SETTLE = "cubic-bezier(0.2, 0.8, 0.3, 1)";
/** Asking an element for its animations would lay the page out. @type {WeakMap<Element, Animation>} */
const running = new WeakMap();

/**
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {number} duration
 * @param {string} [easing]
 */
function play(element, frames, duration, easing = SETTLE) {
  running.get(element)?.cancel();
  const animation = element.animate(frames, { duration: calm.matches ? 0 : duration, easing });
  running.set(element, animation);
  return animation;
}

/**
 * The transform that puts something at `home` over `there`.
 *
 * @param {DOMRect} home
 * @param {DOMRect} there
 */
function shift(home, there) {
  const x = there.x + there.width / 2 - home.x - home.width / 2;
  const y = there.y + there.height / 2 - home.y - home.height / 2;
  return `translate(${x}px, ${y}px)`;
}

/**
 * Ends whatever moves a card, a drag included.
 *
 * @param {HTMLElement} piece
 */
function halt(piece) {
  running.get(piece)?.cancel();
  piece.classList.remove("is-dragged", "is-gliding");
  piece.style.removeProperty("transform");
}

/**
 * Holds a card this far from its spot.
 *
 * @param {HTMLElement} piece
 * @param {number} x
 * @param {number} y
 */
export function carry(piece, x, y) {
  if (!piece.classList.contains("is-dragged")) halt(piece);
  piece.classList.add("is-dragged");
  piece.style.setProperty("transform", `translate(${x}px, ${y}px)`);
}

/**
 * @param {HTMLElement} piece
 * @param {DOMRect} from
 * @param {DOMRect} home
 */
export function glide(piece, from, home) {
  halt(piece);
  // A z-index among the frames would take the animation off the compositor.
  piece.classList.add("is-gliding");
  const animation = play(piece, [{ transform: shift(home, from) }, { transform: "none" }], 220);
  animation.onfinish = () => piece.classList.remove("is-gliding");
}

/** @param {HTMLElement} piece */
export function flip(piece) {
  const edgeOn = "perspective(30em) translateX(-25%) rotateY(-88deg)";
  play(piece, [{ transform: edgeOn }, { transform: "perspective(30em)" }], 220);
}

/** @param {HTMLElement} piece */
export function appear(piece) {
  play(piece, [{ opacity: 0, transform: "scale(0.8)" }, {}], 180);
}

/**
 * Sends a card to where it meets its partner, and out of the page.
 *
 * @param {HTMLElement} piece
 * @param {DOMRect} from
 * @param {DOMRect} home
 * @param {DOMRect} meeting
 */
export function leave(piece, from, home, meeting) {
  halt(piece);
  piece.classList.add("is-leaving");
  const there = shift(home, meeting);
  const frames = [
    { transform: shift(home, from), easing: SETTLE },
    { transform: `${there} scale(1.08)`, opacity: 1, offset: 0.55, easing: "ease-in" },
    { transform: `${there} scale(0.5)`, opacity: 0 },
  ];
  const animation = play(piece, frames, 340, "linear");
  animation.onfinish = animation.oncancel = () => piece.remove();
}

/** @param {Element} element */
export function shake(element) {
  const frames = [0, -6, 5, -3, 0].map((x) => ({ translate: `${x}%` }));
  if (!calm.matches) element.animate(frames, { duration: 280, easing: "ease-out" });
}
