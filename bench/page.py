"""The game's page on a phone: its weight, its layout shift, and the time from gesture to paint."""

import json
from typing import Any

import httpx
from playwright.sync_api import Browser, Page, sync_playwright

from bench.harness import report
from bench.harness.servers import kingsite
from tests.plays import WON
from tests.support.programs import chromium

_LOCALES = ("en-GB", "de-DE")
#: A newcomer's first game is a relaxed one, whose page also holds the rules.
_GAME_KINDS = {"seed": {"seed": WON["seed"]}, "relaxed": {"kind": "relaxed", "rules": "easy"}}
_SLOWDOWN = 4
#: A quick player's pause between taps.
_PACE_MS = 250

#: One game has too few taps for a steady p95.
_GAMES = 3
#: Event Timing leaves out what takes less, and rounds the rest to 8 ms.
_UNREPORTED_MS = 16

# An event's duration runs from the touch until the frame that follows it is on the screen.
_PROBE = """
window.probe = { shift: 0, taps: 0, paints: [] };
new PerformanceObserver((list) => list.getEntries().forEach((e) => (probe.shift += e.value)))
  .observe({ type: "layout-shift", buffered: true });
new MutationObserver((_, observer) => {
  if (!document.querySelector(".piece")) return;
  probe.dealt = performance.now();
  observer.disconnect();
}).observe(document, { childList: true, subtree: true });
addEventListener("pointerup", () => probe.taps++, { capture: true });
new PerformanceObserver((list) => {
  for (const { duration } of list.getEntriesByName("pointerup")) probe.paints.push(duration);
}).observe({ type: "event", durationThreshold: 16 });
"""


def run() -> None:
    with kingsite() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        loads = [
            _load(browser, server.url, locale, kind) for locale in _LOCALES for kind in _GAME_KINDS
        ]
        stored = [_stored(server.url, locale[:2]) for locale in _LOCALES]
        games = (_play(_seat(browser, server.url, "en-GB")) for _ in range(_GAMES))
        paints = [paint for game in games for paint in _paints(game)]
        idle = _tap_nothing(_seat(browser, server.url, "en-GB"))
        work = _work(browser, _seat(browser, server.url, "en-GB", slowdown=1))
        browser.close()

    report.table(
        ["cold page", "requests", "KB on the wire", "layout shift", "ms to the cards"], loads
    )
    report.table(["stored for playing offline", "files", "KB on the wire", "KB unpacked"], stored)
    report.table(
        ["tap to paint", "taps", "p50, ms", "p95, ms"],
        [
            [name, len(times), *(report.percentile(times, percent) for percent in (50, 95))]
            for name, times in (
                (f"whole games, CPU slowed {_SLOWDOWN} times", paints),
                (f"a tap that does nothing, CPU slowed {_SLOWDOWN} times", idle),
                ("the page's own CPU time in a game, at full speed", work),
            )
        ],
    )
    report.target("KB", max(load[2] for load in loads), at_most=150)
    report.target("stored KB, unpacked", max(each[3] for each in stored), at_most=600)
    report.target("layout shift", max(load[3] for load in loads), at_most=0)
    report.target("tap to paint at p95, ms", report.percentile(paints, 95), at_most=50)


def _seat(
    browser: Browser, url: str, locale: str, slowdown: int = _SLOWDOWN, kind: str = "seed"
) -> Page:
    """A guest's phone on a new game, with the CPU slowed."""
    page = browser.new_page(
        base_url=url,
        locale=locale,
        viewport={"width": 360, "height": 640},
        has_touch=True,
        is_mobile=True,
        service_workers="block",
    )
    page.request.get("/")
    token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
    body = _GAME_KINDS[kind]
    game = page.request.post("/api/v1/games", data=body, headers={"X-CSRFToken": token}).json()
    page.add_init_script(_PROBE)
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    page.goto(f"/games/{game['id']}/")
    page.wait_for_selector('[data-connection="open"]')
    return page


def _load(
    browser: Browser, url: str, locale: str, kind: str
) -> tuple[str, int, float, float, float]:
    """Loads the page with no cache over a slow line, on which late parts would shift the rest."""
    page = _seat(browser, url, locale, kind=kind)
    session = page.context.new_cdp_session(page)
    finished: list[dict[str, Any]] = []
    session.on("Network.loadingFinished", lambda event: finished.append(event))
    session.send("Network.enable")
    session.send("Network.setCacheDisabled", {"cacheDisabled": True})
    line = {"latency": 100, "downloadThroughput": 200_000, "uploadThroughput": 100_000}
    session.send("Network.emulateNetworkConditions", {"offline": False, **line})
    page.reload(wait_until="networkidle")
    page.wait_for_selector('[data-connection="open"]')
    shift, dealt = page.evaluate("[probe.shift, probe.dealt]")
    page.close()
    size = sum(each["encodedDataLength"] for each in finished) / 1000
    return f"{kind}, {locale}", len(finished), size, shift, dealt


def _stored(url: str, language: str) -> tuple[str, int, float, float]:
    """Fetches all that the service worker keeps, as if none of it were in the browser's cache."""
    with httpx.Client(base_url=url, trust_env=False) as client:
        script = client.get("/service-worker.js", params={"language": language}).text
        kept = json.loads(script[script.index("{") : script.index("}") + 1])
        files = [client.get(path).raise_for_status() for path in kept["pages"] + kept["assets"]]
    packed = sum(file.num_bytes_downloaded for file in files)
    return language, len(files), packed / 1000, sum(len(file.content) for file in files) / 1000


def _play(page: Page) -> Page:
    boxes = [cell.bounding_box() for cell in page.locator("[data-cell]").all()]
    centres = [(b["x"] + b["width"] / 2, b["y"] + b["height"] / 2) for b in boxes if b]
    last = None
    for cell in (cell for step in WON["steps"] for cell in step["cells"]):
        if cell == last:
            page.wait_for_timeout(_PACE_MS)  # Any sooner, it would be a double tap.
        page.touchscreen.tap(*centres[last := cell])
        page.wait_for_timeout(_PACE_MS)
    # Ask only now, because this runs in the slowed page and would delay a tap.
    page.wait_for_selector(f'[data-version="{len(WON["steps"])}"]:not(.is-waiting)')
    return page


def _work(browser: Browser, page: Page) -> list[float]:
    """The main thread's CPU time from each tap to its frame. A busy machine affects it little."""
    browser.start_tracing(categories=["devtools.timeline", "disabled-by-default-devtools.timeline"])
    _play(page)
    events = [
        event for event in json.loads(browser.stop_tracing())["traceEvents"] if "tts" in event
    ]
    times, tap = [], None
    for event in sorted(events, key=lambda event: event["ts"]):
        if event["name"] == "EventDispatch" and event["args"]["data"]["type"] == "pointerup":
            tap = event
        elif tap and event["name"] == "Commit" and event["tid"] == tap["tid"]:
            times.append((event["tts"] + event.get("tdur", 0) - tap["tts"]) / 1000)
            tap = None
    page.close()
    return times


def _tap_nothing(page: Page) -> list[float]:
    """Measures a tap that does nothing, as the baseline for this browser and machine."""
    for _ in range(40):
        page.touchscreen.tap(4, 300)
        page.wait_for_timeout(_PACE_MS)
    return _paints(page)


def _paints(page: Page) -> list[float]:
    taps, paints = page.evaluate("[probe.taps, probe.paints]")
    page.close()
    return [*paints, *[_UNREPORTED_MS] * (taps - len(paints))]
