/** Stops the screen from going dark. The page must include shared/awake.html. */

import { find } from "./dom.js";

/** The video is 20 seconds long, and is wound back well before its end. */
const REWIND_AT_S = 10;

/** @returns {(wanted: boolean) => void} switches it off, and on again */
export function keepAwake() {
  // A page that comes over plain http, as on a room's own network, has no wake lock.
  const [hold, release] = "wakeLock" in navigator ? byWakeLock() : byVideo(find("#awake"));
  let isWanted = true;
  // A hidden page loses its hold, and a browser may give it only during a tap.
  for (const type of ["visibilitychange", "pointerup", "keydown"]) {
    document.addEventListener(type, () => isWanted && !document.hidden && hold(), true);
  }
  hold();
  return (wanted) => {
    if (wanted === isWanted) return;
    isWanted = wanted;
    if (wanted) hold();
    else release();
  };
}

function byWakeLock() {
  /** @type {Promise<WakeLockSentinel | void> | null} */
  let lock = null;
  const forget = () => void (lock = null);
  return [
    () => {
      lock ??= navigator.wakeLock
        .request()
        .then((held) => Object.assign(held, { onrelease: forget }), forget);
    },
    () => void lock?.then((held) => held?.release()),
  ];
}

/**
 * Phones stay awake for a video only if it has a sound track and is not muted, so this one's sound
 * is silence. Safari also ignores a video that has `loop`.
 *
 * @param {HTMLVideoElement} video
 */
function byVideo(video) {
  video.addEventListener("timeupdate", () => {
    if (video.currentTime > REWIND_AT_S) video.currentTime = 0;
  });
  // It is refused until the page has been touched. The next tap tries again.
  return [() => void (video.paused && video.play().catch(() => {})), () => video.pause()];
}
