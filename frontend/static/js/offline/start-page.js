/** The offline page is shown in place of another, and reloads once the server answers. */

const RETRY_MS = 5000;

async function retry() {
  const answer = await fetch("/healthz", { cache: "no-store" }).catch(() => null);
  if (answer?.ok) location.reload();
}

// At its own address there is nothing to go back to.
if (location.pathname !== "/offline/") {
  addEventListener("online", retry);
  setInterval(retry, RETRY_MS);
}
