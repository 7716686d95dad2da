"""Colours that the browser forces, and keyboards with other letters."""

# ruff: noqa: RUF001

import pytest
from playwright.sync_api import expect

from tests.plays import WON
from tests.support.programs import wait_for
from tests.support.table import Table

#: WCAG's ratio between the lightest and the darkest twentieth of a picture.
CONTRAST = """async (png) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const { data } = canvas.getImageData(4, 4, picture.width - 8, picture.height - 8);
    const linear = (at) => ((data[at] / 255 + 0.055) / 1.055) ** 2.4;
    const lights = Float32Array.from({ length: data.length / 4 }, (_, i) =>
        0.2126 * linear(4 * i) + 0.7152 * linear(4 * i + 1) + 0.0722 * linear(4 * i + 2)).sort();
    const edge = Math.floor(lights.length / 20);
    return (lights.at(-edge) + 0.05) / (lights[edge] + 0.05);
}"""


def contrast(element):
    return element.page.evaluate(CONTRAST, list(element.screenshot()))


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("forced", ["dark mode", "colours"])
def test_cards_and_gold_buttons_keep_their_contrast(site, window, forced, theme):
    ada = site.guest()
    state = ada.play(ada.start(WON["seed"]), WON["steps"][:2])
    page = window(ada, "/offline/", color_scheme=theme, reduced_motion="reduce")
    if forced == "colours":
        page.emulate_media(forced_colors="active")
    else:
        session = page.context.new_cdp_session(page)
        session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    # Large, small and tiny cards, as Chromium's versions treat a drawing by its size.
    pages = {f"/games/{state['id']}/": ".board", "/rules/": ".sums", "/watch/": ".tile"}
    for path, cards in pages.items():
        page.goto(path)
        for suit in "SD":
            page.locator(cards).first.scroll_into_view_if_needed()
            card = page.locator(f"{cards} .suit-{suit}").first
            wait_for(lambda card=card: card.locator(".rank").bounding_box()["width"])
            assert contrast(card) > 4
    page.goto("/")
    assert contrast(page.get_by_role("link", name="Resume your game")) > 4


ALT, CONTROL, SHIFT = 1, 2, 8
#: A key's sign, its place and the keys held with it, by the US key that it must do the same as.
KEYS = {
    "u": [("г", "KeyU", 0), ("ع", "KeyU", 0), ("Θ", "KeyU", SHIFT), ("u", "KeyF", 0)],
    "h": [("р", "KeyH", 0), ("ا", "KeyH", 0), ("้", "KeyH", 0), ("h", "KeyJ", 0)],
    "n": [("т", "KeyN", 0), ("ى", "KeyN", 0), ("מ", "KeyN", 0)],
    "Control+z": [("я", "KeyZ", CONTROL), ("ئ", "KeyZ", CONTROL), ("z", "KeyY", CONTROL)],
    "?": [("?", "Digit7", SHIFT), ("؟", "Slash", SHIFT), ("?", "Minus", SHIFT)],
}
#: Dvorak, BÉPO, German and Russian: none of these is a shortcut.
OTHER_KEYS = [
    ("g", "KeyU", 0),
    ("à", "KeyZ", CONTROL),
    ("y", "KeyZ", CONTROL),
    ("г", "KeyU", ALT),
]


def test_shortcuts_work_on_any_keyboard(site, window):
    ada = site.guest()
    table = Table.open(window, ada, ada.play(ada.start(WON["seed"]), WON["steps"][:2]))
    page, dialog = table.page, table.page.locator(":modal")
    session = page.context.new_cdp_session(page)

    def press(key, code, modifiers):
        event = {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers}
        session.send("Input.dispatchKeyEvent", event)

    for usual, keys in KEYS.items():
        page.keyboard.press(usual)
        question = dialog.text_content()
        page.keyboard.press("Escape")
        for key in keys:
            expect(dialog).to_be_hidden()
            press(*key)
            expect(dialog).to_have_text(question)
            page.keyboard.press("Escape")

    for key in OTHER_KEYS:
        press(*key)
        expect(dialog).to_be_hidden()
    # The Arabic key for B types two letters.
    press("لا", "KeyB", 0)
    expect(table.spoken).to_contain_text("8 of spades")
