/** Animates cards. The game is already in its new state when an animation starts. */

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const EASING = "cubic-bezier(0.2, 0.8, 0.3, 1)";
/** Kept here, because getAnimations() forces a layout. @type {WeakMap<Element, Animation>} */
const running = new WeakMap();
/** Each glide's frames, relative to the spot where it ends. @type {WeakMap<Element, Keyframe[]>} */
const arrivals = new WeakMap();

/**
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {number} duration
 * @param {EffectTiming} [timing]
 */
function play(element, frames, duration, timing) {
  running.get(element)?.cancel();
  const options = { duration: prefersReducedMotion() ? 0 : duration, easing: EASING, ...timing };
  running.set(element, element.animate(frames, options));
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

/** Ends whatever moves a card, a drag included. @param {HTMLElement} piece */
function stop(piece) {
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
  if (!piece.classList.contains("is-dragged")) stop(piece);
  piece.classList.add("is-dragged");
  piece.style.setProperty("transform", `translate(${x}px, ${y}px)`);
}

/**
 * @param {HTMLElement} piece
 * @param {DOMRect} from
 * @param {DOMRect} home the box of its parent
 * @param {DOMRect} [to] another spot's box: the card waits there until that spot adopts it
 */
export function glide(piece, from, home, to = home) {
  stop(piece);
  // A z-index among the frames would take the animation off the compositor.
  piece.classList.add("is-gliding");
  play(piece, framesThrough(home, from, to), 160, { fill: to === home ? "none" : "forwards" });
  arrivals.set(piece, framesThrough(to, from, to));
}

/**
 * Like `glide`, for a card that has had to give up its cell. It is slow enough to follow.
 *
 * @param {HTMLElement} piece
 * @param {DOMRect} from
 * @param {DOMRect} home
 * @param {DOMRect} to
 */
export function pushOut(piece, from, home, to) {
  glide(piece, from, home, to);
  if (prefersReducedMotion()) return;
  running.get(piece)?.effect?.updateTiming({ duration: 650, easing: "ease-in-out" });
}

/**
 * Moves a gliding card into its new parent, without a visible jump.
 *
 * @param {HTMLElement} parent
 * @param {HTMLElement} piece
 */
export function adopt(parent, piece) {
  const effect = /** @type {KeyframeEffect | undefined} */ (running.get(piece)?.effect);
  parent.append(piece);
  effect?.setKeyframes(arrivals.get(piece) ?? null);
  effect?.updateTiming({ fill: "none" });
}

/**
 * @param {DOMRect} home
 * @param {DOMRect[]} stops
 */
function framesThrough(home, ...stops) {
  return stops.map((stop) => ({ transform: shift(home, stop) }));
}

/** @param {HTMLElement} piece */
export function flip(piece) {
  const edgeOn = "perspective(30em) translateX(-25%) rotateY(-88deg)";
  play(piece, [{ transform: edgeOn }, { transform: "perspective(30em)" }], 130);
}

/** @param {HTMLElement} piece */
export function appear(piece) {
  play(piece, [{ opacity: 0, transform: "scale(0.8)" }, {}], 160);
}

/**
 * Moves a card to meet its partner, and fades it out.
 *
 * @param {HTMLElement} piece
 * @param {DOMRect} from
 * @param {DOMRect} home
 * @param {DOMRect} meeting
 */
export function leave(piece, from, home, meeting) {
  stop(piece);
  piece.classList.add("is-leaving");
  const there = shift(home, meeting);
  const frames = [
    { transform: shift(home, from), easing: EASING },
    { transform: `${there} scale(1.08)`, opacity: 1, offset: 0.55, easing: "ease-in" },
    { transform: `${there} scale(0.5)`, opacity: 0 },
  ];
  play(piece, frames, 200, { easing: "linear", fill: "forwards" });
}

/**
 * Cleans up after finished animations. Doing that as each one ends would cost a frame
 * of its own, just when a quick player taps again.
 *
 * @param {Element} parent
 */
export function cleanUp(parent) {
  for (const piece of parent.querySelectorAll(".is-gliding, .is-leaving")) {
    if (running.get(piece)?.playState === "running") continue;
    if (piece.classList.contains("is-leaving")) piece.remove();
    else piece.classList.remove("is-gliding");
  }
}

/** @param {Element} element */
export function swell(element) {
  play(element, [{}, { transform: "scale(1.9)", opacity: 1, offset: 0.3 }, {}], 900);
}

/** @param {Element} element */
export function shake(element) {
  const frames = [0, -6, 5, -3, 0].map((x) => ({ translate: `${x}%` }));
  if (!prefersReducedMotion()) element.animate(frames, { duration: 280, easing: "ease-out" });
}
