/** Measures a page as its reader sees it. `misfits.py` runs this in the browser. */

const TARGET = 44;
/** Lengths are fractional, and boxes may touch. */
const SLACK = 1;
const TARGETS = "a[href], button, input, select, textarea, summary";
/** What takes up its whole box. Anything else takes up only the lines of its text. */
const SOLIDS =
  "button, input, select, textarea, .button, img, .icon, .stock, .game-screen > .board";

const styleOf = (element) => getComputedStyle(element);
const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);
const lengthIn = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
const juts = (a, b, from, to) => a[from] < b[from] - SLACK || a[to] > b[to] + SLACK;
const [ACROSS, DOWN] = [
  ["left", "right"],
  ["top", "bottom"],
];

function nameOf(node) {
  const words = (node.ariaLabel ?? node.textContent).trim().replace(/\s+/g, " ").slice(0, 30);
  const element = node instanceof Text ? node.parentElement : node;
  return `${[element.localName, ...element.classList].join(".")} “${words}”`;
}

function isShown(element) {
  const boxed = lineage(element).find((each) => styleOf(each).display !== "contents");
  return (
    boxed.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    lineage(element).every((each) => styleOf(each).clipPath !== "inset(50%)")
  );
}

/** The boxes that can cut it off: an element out of the flow escapes some of those around it. */
function clippersOf(element) {
  const found = [];
  let escapes = false;
  for (const each of lineage(element)) {
    const { position, overflow } = styleOf(each);
    if (escapes && position === "static") continue;
    if (overflow !== "visible") found.push(each);
    if (position === "fixed") break;
    escapes = position === "absolute";
  }
  return found;
}

const scrolls = (element) => /auto|scroll/.test(styleOf(element).overflowY);

/** Each line of a text, as high as its letters. */
function linesOf(text) {
  const range = new Range();
  range.selectNode(text);
  const reach = 0.4 * parseFloat(styleOf(text.parentElement).fontSize);
  return [...range.getClientRects()]
    .filter(({ width }) => width > SLACK)
    .map(({ left, right, top, bottom }) => {
      const middle = (top + bottom) / 2;
      return { left, right, top: middle - reach, bottom: middle + reach };
    });
}

function piecesIn(root) {
  const pieces = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { currentNode: node } = walker;
    const element = node.parentElement;
    if (!node.data.trim() || !isShown(element)) continue;
    pieces.push({ node, element, boxes: linesOf(node), clippers: clippersOf(element) });
  }
  for (const node of [...root.querySelectorAll(SOLIDS)].filter(isShown)) {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const clippers = clippersOf(node).filter((each) => each !== node);
    pieces.push({ node, element: node, boxes: [{ left, right, top, bottom }], clippers });
  }
  return pieces;
}

/** A name or a seed may end in an ellipsis, if enough of it is left. Shortens its boxes to that. */
function shorten({ node, boxes, clippers: [clipper] }, chosen) {
  if (!clipper || styleOf(clipper).textOverflow !== "ellipsis") return;
  const { width, right } = clipper.getBoundingClientRect();
  const isChosen = chosen.some((text) => node.textContent.includes(text));
  if (!isChosen || width < 2 * parseFloat(styleOf(clipper).fontSize)) return;
  for (const box of boxes) box.right = Math.min(box.right, right);
}

function isCut({ boxes, clippers }) {
  let mayScroll = false;
  return clippers.some((clipper) => {
    const frame = clipper.getBoundingClientRect().toJSON();
    // What lies below can be scrolled to. What lies above cannot, and sideways nobody should.
    if (mayScroll) frame.top = -Infinity;
    mayScroll ||= scrolls(clipper);
    if (mayScroll) frame.bottom = Infinity;
    return boxes.some((box) => juts(box, frame, ...ACROSS) || juts(box, frame, ...DOWN));
  });
}

function isOffScreen({ boxes }) {
  const screen = { left: 0, right: document.documentElement.clientWidth };
  return boxes.some((box) => box.top < -SLACK || juts(box, screen, ...ACROSS));
}

/** Out of the button, panel or other painted box that it belongs in. */
function spills({ node, boxes }) {
  const isPainted = (each) => styleOf(each).backgroundColor !== "rgba(0, 0, 0, 0)";
  const home = lineage(node.parentElement).find(
    (each) => isPainted(each) || each.matches("button") || styleOf(each).position === "absolute",
  );
  if (!home || styleOf(home).position === "absolute" || scrolls(home)) return false;
  const frame = home.getBoundingClientRect();
  return boxes.some((box) => juts(box, frame, ...ACROSS) || juts(box, frame, ...DOWN));
}

/** Whole, but in a column of a few letters, or a number on two lines. */
function isSqueezed({ node, element, boxes }) {
  if (!(node instanceof Text)) return false;
  const lines = new Set(boxes.map(({ top }) => Math.round(top))).size;
  if (/^[\d:.,+−]+$/.test(node.data.trim())) return lines > 1;
  const widest = Math.max(...boxes.map(({ left, right }) => right - left));
  return lines > 2 && widest < 3 * parseFloat(styleOf(element).fontSize);
}

function overlap(a, b) {
  const meet = (x, y) => lengthIn(x, y, ...ACROSS) > SLACK && lengthIn(x, y, ...DOWN) > SLACK;
  // What is scrolled out of its own box meets nothing outside it.
  const reaches = (piece, other, box) =>
    piece.clippers.every(
      (each) => other.clippers.includes(each) || meet(each.getBoundingClientRect(), box),
    );
  return (
    a.boxes.some((x) => b.boxes.some((y) => meet(x, y) && reaches(a, b, y) && reaches(b, a, x))) &&
    !a.node.contains(b.node) &&
    !b.node.contains(a.node)
  );
}

/** As WCAG has it, a link within a sentence needs no size of its own. */
function isInRunningText(link) {
  if (!link.matches("a") || styleOf(link).display !== "inline") return false;
  const block = lineage(link).find((each) => styleOf(each).display !== "inline");
  return block.matches("p, li, dd") && block.innerText.trim() !== link.innerText.trim();
}

/** How far a finger hits it, across and down through its middle. So what covers it counts too. */
function reachOf(target) {
  const face = target.closest("label") ?? target;
  face.scrollIntoView({ block: "center", behavior: "instant" });
  const { x, y, width, height } = face.getBoundingClientRect();
  const hits = (right, down) =>
    face.contains(document.elementFromPoint(x + width / 2 + right, y + height / 2 + down));
  const half = TARGET / 2 - SLACK;
  return [(by) => hits(by, 0), (by) => hits(0, by)].map((hitsAt) => {
    if (hitsAt(-half) && hitsAt(half)) return TARGET;
    let [from, to] = [0, 0];
    while (to - from < TARGET && hitsAt(from - 1)) from--;
    while (to - from < TARGET && hitsAt(to)) to++;
    return to - from;
  });
}

/** After the text's size has changed, Chromium may not check a container until it is resized. */
function wakeContainers() {
  for (const padding of ["1px", ""]) {
    document.documentElement.style.paddingRight = padding;
    document.body.getBoundingClientRect();
  }
}

/**
 * What is wrong with the topmost layer of the page, in words.
 *
 * @param {string[]} chosen the names and seeds that players chose
 */
export function misfits(chosen) {
  wakeContainers();
  const root =
    document.querySelector(":modal, :popover-open, [role=alert]:has(> :not([hidden]))") ??
    document.body;
  const scrolled = () => [...document.querySelectorAll("*")].filter((each) => each.scrollTop);
  const rewind = () => scrolled().forEach((each) => each.scrollTo({ top: 0, behavior: "instant" }));
  rewind();

  const found = [];
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) found.push("scrolls sideways");
  const pieces = piecesIn(root);
  for (const piece of pieces) shorten(piece, chosen);
  const checks = { "off screen": isOffScreen, cut: isCut, spills, squeezed: isSqueezed };
  for (const [index, piece] of pieces.entries()) {
    const fault = Object.keys(checks).find((name) => checks[name](piece));
    if (fault) found.push(`${fault}: ${nameOf(piece.node)}`);
    const other = pieces.slice(index + 1).find((each) => overlap(piece, each));
    if (other) found.push(`overlap: ${nameOf(piece.node)} and ${nameOf(other.node)}`);
  }
  for (const target of root.querySelectorAll(TARGETS)) {
    if (!isShown(target) || isInRunningText(target)) continue;
    const reach = reachOf(target);
    if (Math.min(...reach) < TARGET) found.push(`small: ${nameOf(target)}, ${reach.join("×")}`);
  }
  rewind();
  return found;
}
