/** The board is one stop for Tab; the arrow keys move within it. */

/** @type {Record<string, (row: number, column: number) => [number, number]>} */
const STEPS = {
  ArrowLeft: (row, column) => [row, column - 1],
  ArrowRight: (row, column) => [row, column + 1],
  ArrowUp: (row, column) => [row - 1, column],
  ArrowDown: (row, column) => [row + 1, column],
  Home: (row) => [row, 0],
  End: (row) => [row, 3],
};

/** @param {Board} board */
export function watchArrows({ cells }) {
  let current = cells.find((cell) => cell.tabIndex === 0) ?? cells[0];
  cells.forEach((cell, index) => {
    cell.addEventListener("focus", () => {
      current.tabIndex = -1;
      current = cell;
      cell.tabIndex = 0;
    });
    cell.addEventListener("keydown", (event) => {
      // A key held a moment too long must not place the next card too.
      if (event.repeat && event.key === "Enter") event.preventDefault();
      const step = STEPS[event.key];
      if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const [row, column] = step(Math.floor(index / 4), index % 4);
      if (column >= 0 && column < 4) cells[row * 4 + column]?.focus();
    });
  });
}
