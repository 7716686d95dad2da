from playwright.sync_api import expect

from tests.support.lobby import move, resign
from tests.support.programs import wait_for
from tests.support.races import race_of
from tests.support.table import Table


def test_a_late_answer_from_before_the_races_end_adds_no_rank_to_the_result(site, window):
    ada, bob = site.player(), site.player()
    _, own, rivals = race_of(ada, bob)
    own, rivals, held = move(ada, own), move(bob, rivals), []
    page = (table := Table.open(window, ada, own)).page
    page.route("**/standing", lambda route: held.append(route), times=1)
    resign(ada, own)
    wait_for(lambda: page.wait_for_timeout(20) or held)
    with page.expect_request("**/changes"):
        resign(bob, rivals)
    with page.expect_request_finished(lambda request: request.url.endswith("/standing")):
        held[0].continue_()
    # By the end of another request, the page has dealt with that answer.
    page.evaluate("fetch('/stamp/').then((answer) => answer.text())")
    expect(table.change("rating")).to_be_visible()
    expect(table.change("rank")).to_have_count(0)
