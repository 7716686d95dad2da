"""The frames in another site's page, and the stream overlay."""

import io
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qs, quote, urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.plays import WON
from tests.support.axe import violations
from tests.support.misfits import GERMAN_TOUCH

NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
NO_COOKIES = """Object.defineProperty(document, "cookie", {
  get() { reportError(new Error("A script has read the cookies.")); return ""; },
});"""
SIZES = [
    (320, 400),
    (400, 520),
    (400, 640),
    (480, 360),
    (560, 560),
    (640, 360),
    (360, 700),
    (1200, 600),
]


class _Blog(BaseHTTPRequestHandler):
    def do_GET(self):
        [source] = parse_qs(urlsplit(self.path).query).get("frame", ["about:blank"])
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(f'<iframe src="{source}" width="420" height="560"></iframe>'.encode())

    def log_message(self, *message):
        pass


@pytest.fixture
def framed(site, window):
    """`framed(visitor, path)` is a frame in a page of another origin.

    On 127.0.0.1 that is the same site, and so the browser sends the visitor's cookies.
    """

    def open_frame(visitor, path, host="127.0.0.1"):
        page = window(visitor, "/healthz", service_workers="allow")
        page.add_init_script(NO_COOKIES + (NO_STORAGE if host != "127.0.0.1" else ""))
        page.goto(f"http://{host}:{blog.server_port}/?frame={quote(site.url + path)}")
        return page.frames[1]

    with ThreadingHTTPServer(("127.0.0.1", 0), _Blog) as blog:
        Thread(target=blog.serve_forever).start()
        yield open_frame
        blog.shutdown()


def begun(site, moves):
    player = site.player()
    return player, player.play(player.start(WON["seed"]), WON["steps"][:moves])


def at_version(frame, version):
    expect(frame.locator(f'#game[data-version="{version}"]')).to_be_attached()


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_player_who_frames_their_own_game_is_a_spectator_without_cookies(site, framed, host):
    ada, state = begun(site, 1)
    socket = ada.socket(f"games/{state['id']}")
    frame = framed(ada, f"/embed/games/{state['id']}/?language=de", host)
    context = frame.page.context
    assert socket.next("watchers")["count"] == 1
    expect(frame.get_by_text("Wohin damit?")).to_be_visible()
    frame.locator('[data-cell="5"]').click()
    expect(frame.locator("[data-guessed]")).to_have_count(1)
    ada.play(state, WON["steps"][1:2])
    at_version(frame, 2)
    expect(frame.locator(".guess-tags").first).to_be_visible()

    with context.expect_page() as opened:
        frame.get_by_role("link", name="Dieses Blatt spielen").click()
    expect(opened.value).to_have_url(f"{site.url}/games/{state['id']}/")


@pytest.mark.parametrize("moves", [1, None], ids=["live", "over"])
def test_one_tap_in_a_frame_plays_its_deal_and_back_does_not_deal_again(site, framed, moves):
    _, state = begun(site, moves)
    frame = framed(site.guest(), f"/embed/games/{state['id']}/")
    with frame.page.context.expect_page() as opened:
        frame.get_by_role("link", name="Play this deal").click()
    page = opened.value
    expect(page.locator("#game.is-own [data-stock]")).to_have_attribute("data-card", "4D")
    assert not [
        it
        for it in page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
        if "#play" in it["url"]
    ]


def test_a_finished_game_replays_and_leaves_nothing_in_the_browser(site, framed):
    _, state = begun(site, None)
    (stranger := site.guest()).http.cookies.clear()
    frame = framed(stranger, f"/embed/games/{state['id']}/")
    frame.get_by_role("button", name="One move back").click()
    expect(frame.locator("#status")).to_contain_text(f"Move {state['version'] - 1} of")
    assert frame.page.context.cookies() == []
    assert frame.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_a_frame_stays_with_its_game_and_links_to_the_next(site, framed):
    ada, state = begun(site, 1)
    frame = framed(site.guest(), f"/embed/games/{state['id']}/?language=en")
    expect(frame.locator("#game")).to_have_attribute("data-connection", "open")
    frame.page.clock.install()
    following = ada.start(kind="random")
    expect(frame.locator("#moved-on a")).to_have_attribute("href", f"/games/{following['id']}/")
    frame.page.clock.run_for(4000)
    at_version(frame, 1)
    assert "/embed/" in frame.url


def test_tv_follows_a_player_in_a_frame(site, framed):
    ada, state = begun(site, 1)
    frame = framed(ada, f"/embed/tv/?player={ada.name}", "localhost")
    expect(frame.locator("#open")).to_have_attribute("href", f"/games/{state['id']}/")
    expect(frame.locator('[data-card="4D"]').first).to_be_visible()


def test_a_socket_that_says_so_is_a_strangers(site):
    state = (ada := site.player()).start(kind="daily")
    assert ada.socket(f"games/{state['id']}").receive()["type"] == "state"
    refusal = ada.socket(f"games/{state['id']}", query="anonymous=1&language=de").receive()
    assert refusal["code"] == "forbidden"
    assert "Blatt" in refusal["message"]


@pytest.mark.parametrize("moves", [20, None])
def test_a_game_fits_small_and_wide_frames_without_scrolling(site, window, moves):
    ada, state = begun(site, moves)
    page = window(ada, f"/embed/games/{state['id']}/", **GERMAN_TOUCH)
    expect(page.locator("#game")).to_have_attribute("data-connection", "open")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        spare = page.locator("#game").evaluate("it => it.clientHeight - it.scrollHeight")
        assert spare == 0, (width, height)
        expect(page.locator(".replay-tools")).to_be_in_viewport(ratio=1)
        expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    assert violations(page) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", ["/games/{id}/?bare=1", "/tv/?bare=1&player={player}"])
def test_the_overlay_is_transparent_except_behind_its_text(site, window, path, scheme):
    _, state = begun(site, 3)
    page = window(site.guest(), path.format(**state), color_scheme=scheme)
    expect(page.locator('[data-card="4D"]').first).to_be_visible()
    alpha = Image.open(io.BytesIO(page.screenshot(omit_background=True))).getchannel("A")
    width, height = alpha.size
    assert {alpha.getpixel((x, y)) for x in (0, width - 1) for y in (0, height - 1)} == {0}
    assert alpha.histogram()[0] > width * height / 4
    for text in (page.get_by_text(state["player"]).first, page.locator("#status b")):
        box = text.bounding_box()
        area = alpha.crop((box["x"], box["y"], box["x"] + box["width"], box["y"] + 16))
        assert area.getextrema()[0] > 200
