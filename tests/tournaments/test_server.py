import signal
from concurrent.futures import ThreadPoolExecutor

from game.models import Game
from game.tournaments.selectors import weekly_tournament
from tests.support.groups import end_now, enter, tournament_of
from tests.support.lobby import move, resign
from tests.support.programs import wait_for


def test_many_tabs_get_one_try_and_many_first_entrants_one_weekly_deal(make_site):
    # Each request may take a seed. A new site has them in stock, where the shared one must search.
    site = make_site()
    with site.database():
        people, cup = [site.player() for _ in range(3)], {"id": weekly_tournament().id}
    with ThreadPoolExecutor(9) as pool:
        states = list(pool.map(lambda who: enter(who, cup), people * 3))
    assert [len({state[key] for state in states}) for key in ("id", "seal")] == [3, 1]


def test_a_killed_server_goes_on_with_a_tournament_and_closes_it(make_site):
    site = make_site()
    ada, bob = site.player(), site.player()
    cup = tournament_of(ada)
    resign(ada, move(ada, enter(ada, cup)))
    playing = move(bob, enter(bob, cup))
    site.stop(signal.SIGKILL)
    site.start()
    assert move(bob, enter(bob, cup))["id"] == playing["id"]
    with site.database():
        end_now(cup)
        wait_for(lambda: ada.get(f"tournaments/{cup['id']}").json()["seeds"], what="the close")
        assert Game.objects.get(pk=playing["id"]).result_version == 3
    assert "All match" in site.run("verify").stdout
