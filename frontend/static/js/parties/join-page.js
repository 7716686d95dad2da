/** Leads a player who has gone Back from their party to their seat again. */

addEventListener("pageshow", ({ persisted }) => {
  // The browser has kept the page from before there was a seat.
  if (persisted) {
    history.replaceState({ cameBack: true }, "");
    return location.reload();
  }
  const [entry] = performance.getEntriesByType("navigation");
  const cameBack = history.state?.cameBack || Reflect.get(entry ?? {}, "type") === "back_forward";
  const seat = document.getElementById("own-seat")?.getAttribute("href");
  if (cameBack && seat) location.replace(seat);
});
