"""What does not fit a screen: text that is off it, cut or overlapped, and small targets."""

import functools
from pathlib import Path

#: Width and height, and the size of text that the browser's settings ask for.
SCREENS = [
    (320, 568, 16),
    (360, 640, 24),
    (320, 568, 32),
    (640, 360, 16),
    (1120, 900, 16),
    (1280, 720, 16),
]
#: Options for `window`. Not `is_mobile`, with which a page that is too wide would zoom out.
GERMAN_TOUCH = {"locale": "de-DE", "has_touch": True, "reduced_motion": "reduce"}

_SOURCE = Path(__file__).with_suffix(".js").read_text(encoding="utf-8").replace("export ", "")
_SCREEN = "[innerWidth, innerHeight, getComputedStyle(document.documentElement).fontSize]"
_MEASURE = f"(chosen) => {{ {_SOURCE}; return [{_SCREEN}, misfits(chosen)]; }}"
_session_of = functools.cache(lambda page: page.context.new_cdp_session(page))


def resize(page, screen):
    width, height, text = screen
    page.set_viewport_size({"width": width, "height": height})
    _session_of(page).send("Page.setFontSizes", {"fontSizes": {"standard": text, "fixed": text}})


def unfold(page):
    page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")


def misfits(page, chosen=(), screens=SCREENS):
    """Those of the page as it stands, on each screen. Only `chosen` texts may be shortened."""
    found = []
    for width, height, text in screens:
        resize(page, (width, height, text))
        screen, faults = page.evaluate(_MEASURE, list(chosen))
        assert screen == [width, height, f"{text}px"]
        found += [f"{width}×{height} at {text} px, {fault}" for fault in faults]
    return found
