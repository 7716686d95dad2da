from io import BytesIO

from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from game.models import Player
from game.showing import sprites
from tests.plays import NO_PLACE, WON
from tests.support.device import Device
from tests.support.misfits import unfold
from tests.support.table import Table, press


def open_dialog(table):
    table.control("share").click()
    dialog = table.page.get_by_role("dialog")
    expect(dialog).to_be_visible()
    unfold(table.page)
    return [dialog.get_by_role("link", name=name) for name in ("Picture", "GIF")]


def test_the_gif_is_offered_as_soon_as_the_game_is_over(site, window):
    ada, (*steps, last) = site.player(), NO_PLACE["steps"]
    state = ada.play(ada.start(NO_PLACE["seed"]), steps)
    picture, gif = open_dialog(Table.open(window, ada, state))
    expect(picture).to_be_visible()
    expect(gif).to_be_hidden()
    ada.play(state, [last])
    expect(gif).to_be_visible()
    answers = [site.guest().http.get(link.get_attribute("href")) for link in (picture, gif)]
    assert [answer.headers["Content-Type"] for answer in answers] == ["image/png", "image/gif"]


def test_the_frames_code_is_copied(site, window):
    ada = site.player()
    table = Table.open(window, ada, state := ada.start())
    page, field = table.page, table.page.get_by_label("HTML for your own site")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_dialog(table)
    expect(field).to_be_hidden()
    press(page, "Embed")
    expect(page.get_by_role("button", name="Embed")).to_have_attribute("aria-expanded", "true")
    press(page, "Copy the code")
    expect(page.locator("#share-note")).to_have_text("Code copied.")
    code = page.evaluate("navigator.clipboard.readText()")
    assert code.startswith(f'<iframe src="{site.url}/embed/games/{state["id"]}/')
    assert site.guest().http.get(code.split('"')[1]).status_code == 200


def test_the_overlay_opens_from_the_dialog(site, window):
    ada = site.player()
    table = Table.open(window, ada, ada.start())
    open_dialog(table)
    with table.page.expect_popup() as opened:
        table.page.get_by_role("link", name="Stream overlay").click()
    expect(opened.value.locator("#game.is-bare #board")).to_be_visible()


def test_a_hidden_player_is_offered_nothing(site, window):
    ada = site.player()
    Player.objects.filter(username=ada.name).update(listed=False)
    table = Table.open(window, ada, ada.start())
    open_dialog(table)
    expect(table.page.locator("#game-link")).to_be_visible()
    expect(table.page.get_by_text("Show it elsewhere")).to_be_hidden()


def test_a_sealed_contest_offers_nothing(site, window):
    ada = site.player()
    table = Table.open(window, ada, ada.start(kind="daily"))
    open_dialog(table)
    expect(table.page.get_by_text("Show it elsewhere")).to_be_hidden()


def test_a_relaxed_game_is_offered_once_the_server_has_it(make_site, window):
    device = Device.open(window, (site := make_site()).guest())
    site.stop()
    device.start()
    picture, _ = open_dialog(device)
    expect(device.page.locator("#share-note")).to_contain_text("once the game is saved")
    expect(picture).to_be_hidden()
    device.page.keyboard.press("Escape")
    device.go_on(1)
    site.start()
    device.is_saved()
    open_dialog(device)
    expect(picture).to_be_visible()
    assert site.guest().http.get(picture.get_attribute("href")).status_code == 200


def test_a_pictures_cards_are_those_of_the_page(site, window):
    """The styles are repeated in Python, so this fails if only one of the two is changed."""
    ada = site.player()
    page = Table.open(window, ada, ada.start(WON["seed"])).page
    margin = sprites.MARGIN * 2
    for card in ("KS", "QH", "JD", "KC", "7H", "AS"):
        page.evaluate(
            """async (card) => {
                const { drawCard } = await import(
                    performance.getEntriesByType("resource")
                        .find(({ name }) => /shared\\/cards\\..*js/.test(name)).name
                );
                const box = document.body.appendChild(document.createElement("div"));
                box.style = "position: fixed; top: 0; left: 0; width: 300px; z-index: 99";
                drawCard(box, card);
            }""",
            card,
        )
        inside = {"x": 0, "y": 0, "width": 300, "height": 400}
        theirs = Image.open(BytesIO(page.screenshot(clip=inside, scale="css"))).convert("RGB")
        ours = sprites.card(card, card[0], 300).crop((margin, margin, margin + 300, margin + 400))
        difference = ImageChops.difference(theirs, ours.convert("RGB")).crop((12, 12, 288, 388))
        assert max(ImageStat.Stat(difference).mean) < 1.5, card
