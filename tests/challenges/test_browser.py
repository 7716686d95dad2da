"""A challenge, from the link that is shared to the answer."""

from playwright.sync_api import expect

from tests.plays import NO_PLACE
from tests.support.table import PHONE, Table, play_up_to, press


def test_a_guest_takes_a_challenge_from_the_share_dialog(site, window):
    ada = site.player()
    table = Table.open(window, ada, ada.play(ada.start(NO_PLACE["seed"]), NO_PLACE["steps"]))
    table.control("share").click()
    page = window(site.guest(), table.page.get_by_label("Beat my score").input_value(), **PHONE)
    press(page, "Take the challenge")
    play_up_to(page, 2)
    press(page, "Compare", "link")
    expect(page.get_by_role("heading", name=f"{ada.name} wins")).to_be_visible()
    table.page.reload()
    expect(table.page.get_by_role("link", name="News 1")).to_be_visible()
