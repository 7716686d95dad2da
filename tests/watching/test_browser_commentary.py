import re

from playwright.sync_api import expect

from game.models import Game
from game.play.schemas import Choices
from tests.support.races import race_of
from tests.support.stories import EVENTFUL, played
from tests.support.table import PHONE, Table

MOVES, _ = played(EVENTFUL)
MISTAKE = "Mistake: the 3 of hearts belonged in a corner. 21% → 17%"
#: Follows each guess with a ping, whose answer shows that the guess has been counted.
CONFIRM_GUESSES = """() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
        send.call(this, text);
        if (!text.includes("guess")) return;
        window.socket = this;
        this.addEventListener("message", ({ data }) => (window.counted ||= data.includes("pong")));
        send.call(this, '{"type": "ping"}');
    };
}"""


def after(site, moves):
    ada = site.player()
    return ada, ada.play(ada.start(EVENTFUL), MOVES[:moves])


def watch(site, window, state, **options):
    table = Table.open(window, site.guest(), state, **options)
    expect(table.page.locator("#odds .remark-dot").first).to_be_attached()
    return table


def test_a_spectator_is_told_of_a_mistake_and_then_of_the_danger(site, window):
    ada, state = after(site, 43)
    table = watch(site, window, state, **PHONE)
    remark, dots = table.page.locator(".commentary"), table.page.locator("#odds .remark-dot")
    before = dots.count()

    state = ada.play(state, MOVES[43:44])
    expect(remark).to_have_text(MISTAKE)
    expect(remark).to_be_visible()
    expect(table.cell(5)).to_have_attribute("data-remark", "bad")
    expect(table.cell(0)).to_have_attribute("data-remark", "good")
    expect(dots).to_have_count(before + 1)

    ada.play(state, MOVES[44:48])
    expect(remark).to_have_text("Any king ends it: 2 in 15.", timeout=10_000)
    expect(table.cell(0)).to_have_attribute("data-remark", "bad")
    expect(table.cell(5)).not_to_have_attribute("data-remark", "bad")


def test_who_comes_late_is_told_of_the_danger_in_their_language(site, window):
    table = watch(site, window, after(site, 48)[1], locale="de-DE")
    expect(table.page.locator(".commentary")).to_have_text("Kommt ein König, ist es aus: 2 von 15.")


def test_a_screen_reader_reads_the_commentary_only_if_wanted(site, window):
    table = watch(site, window, after(site, 48)[1])
    expect(table.page.locator(".commentary")).to_have_attribute("aria-live", "off")
    table.switch("Have a screen reader read the commentary", True)
    expect(table.page.locator(".commentary")).to_have_attribute("aria-live", "polite")


def test_the_player_gets_the_story_in_the_replay_and_on_the_graph(site, window):
    ada, state = after(site, len(MOVES))
    table = Table.open(window, ada, state)
    remark = table.page.locator(".commentary")
    certain = '#graph .remark-dot[title="No order of the cards can stop a win now."]'
    expect(table.page.locator(certain)).to_be_visible()
    expect(remark).to_be_empty()
    table.control("replay").press("Enter")
    table.page.locator("#scrubber").fill("44")
    expect(remark).to_have_text(MISTAKE)
    table.control("forward").press("Enter")
    expect(remark).to_be_empty()
    expect(table.page.locator("[data-remark]")).to_have_count(0)


def test_spectators_guess_by_tap_and_by_key_and_keep_their_own_scores(site, window):
    ada, state = after(site, 43)
    right, wrong = watch(site, window, state, **PHONE), watch(site, window, state)
    expect(right.page.get_by_text("Where would you put it?")).to_be_visible()
    for table in (right, wrong):
        table.page.evaluate(CONFIRM_GUESSES)
    right.cell(12).tap()
    for key in ("Down", "Down", "Down", "Down", "Right", "Right"):
        wrong.page.keyboard.press(f"Arrow{key}")
    expect(wrong.cell(14)).to_be_focused()
    wrong.page.keyboard.press("Enter")
    for table in (right, wrong):
        expect(table.page.get_by_text("Now wait for the player.")).to_be_visible()
        table.page.wait_for_function("() => window.counted")
    right.stop_clock()

    ada.play(state, MOVES[43:44])
    expect(right.page.locator('[data-guess="score"]')).to_have_text("You 1/1 · Player 0/1")
    expect(wrong.page.locator('[data-guess="score"]')).to_have_text("You 0/1 · Player 0/1")
    for cell, tags in {12: "You50%", 14: "50%", 5: "Player", 0: "Advisor"}.items():
        expect(right.cell(cell).locator(".guess-tags")).to_have_text(tags)
    spoken = r"You: queen’s cell\. Player: centre\. Advisor: king’s cell\. Audience \(50%\)"
    expect(wrong.page.locator('[data-guess="words"]')).to_have_text(re.compile(spoken))


def test_guesses_that_are_counted_late_change_the_shares_and_not_the_score(site, window):
    ada, state = after(site, 43)
    table = watch(site, window, state)
    table.page.evaluate(CONFIRM_GUESSES)
    table.cell(12).click()
    table.page.wait_for_function("() => window.counted")
    table.stop_clock()
    ada.play(state, MOVES[43:44])
    expect(table.cell(12).locator(".guess-tags")).to_have_text("You")

    audience = [{12: 1, 14: 3}.get(cell, 0) for cell in range(16)]
    late = Choices(card=state["card"], audience=audience, player=5, advisor=0, good=[0, 12])
    table.page.evaluate(
        "(data) => window.socket.dispatchEvent(new MessageEvent('message', { data }))",
        late.model_dump_json(),
    )
    expect(table.cell(12).locator(".guess-tags")).to_have_text("You25%")
    expect(table.page.locator('[data-guess="score"]')).to_have_text("You 1/1 · Player 0/1")


def test_a_racers_page_takes_guesses_and_marks_on_its_own_board(site, window):
    racers = ada, bob = site.player(), site.player()
    _, own, rivals = race_of(*racers)
    Game.objects.filter(pk__in=[own["id"], rivals["id"]]).update(seed=EVENTFUL)
    bob.play(rivals, MOVES[:46])
    own = ada.play(own, MOVES[:43])
    table = Table.open(window, site.guest(), own)
    expect(table.page.locator(".rivals .board")).to_be_attached()
    expect(table.cell(12)).to_have_attribute("data-guessable", "")
    ada.play(own, MOVES[43:44])
    expect(table.cell(5)).to_have_attribute("data-remark", "bad")


def test_after_an_undo_a_guess_is_asked_again_but_an_answered_card_is_not(site, window):
    ada, state = after(site, 43)
    table = watch(site, window, state)
    question = table.page.locator('[data-guess="question"]')

    def undo(state):
        action = {"type": "undo", "version": state["version"]}
        state = ada.post(f"games/{state['id']}/actions", action).raise_for_status().json()
        table.reaches(state["version"])
        return state

    table.cell(12).click()
    expect(question).to_have_text("Now wait for the player.")
    state = ada.play(undo(state), MOVES[42:43])
    table.reaches(state["version"])
    expect(question).to_have_text("Where would you put it?")

    table.page.evaluate(CONFIRM_GUESSES)
    table.cell(12).click()
    table.page.wait_for_function("() => window.counted")
    state = ada.play(state, MOVES[43:44])
    expect(table.page.locator('[data-guess="score"]')).to_have_text("You 1/1 · Player 0/1")
    undo(state)
    expect(table.page.locator(".guess-tags, [data-remark], [data-guessable]")).to_have_count(0)
    expect(question).to_be_empty()
