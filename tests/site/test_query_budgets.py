"""How many queries a page may take. They hold at ten times the games, members and follows."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.models import Club, Follow, Member
from tests.support.games import account, give_up_after_a_move, send, start
from tests.support.groups import stock_fair_seeds
from tests.support.reading import client_of

#: For an account that has played, has a club and follows others, when a page is not the first.
BUDGETS = {
    "/": 16,
    "/leaderboard/": 7,
    "/leaderboard/?kind=random&by=wins": 6,
    "/leaderboard/?by=skill": 8,
    "/players/ada/": 28,
    "/players/friend0/": 11,
    "/daily/": 17,
    "/rules/": 8,
    "/watch/": 4,
}


def add_friends(ada, club, numbers):
    """Each has two results and a game in progress, and ada gets one more result for each."""
    for number in numbers:
        friend = account(f"friend{number}")
        Follow.objects.create(follower_id=ada.player_id, player_id=friend.player_id)
        Member.objects.create(club=club, player_id=friend.player_id)
        for viewer, kind in [(friend, "daily"), (friend, "random"), (ada, "random")]:
            give_up_after_a_move(viewer, start(viewer, kind=kind))
        game = start(friend, kind="random")
        send(friend, game, game.position.legal_moves[0])


def queries_of(client, path):
    assert client.get(path).status_code == 200
    with CaptureQueriesContext(connection) as made:
        client.get(path)
    return len(made)


@pytest.mark.django_db
def test_each_page_keeps_its_budget_with_ten_times_the_data(settings):
    settings.KINGSITE_CACHE_SECONDS = 10**9
    stock_fair_seeds()
    ada, club = account(), Club.objects.create(name="Court")
    Member.objects.create(club=club, player_id=ada.player_id)
    give_up_after_a_move(ada, start(ada, kind="daily"))
    client = client_of(ada)
    for numbers in (range(3), range(3, 30)):
        add_friends(ada, club, numbers)
        taken = {path: queries_of(client, path) for path in BUDGETS}
        assert {path: count for path, count in taken.items() if count > BUDGETS[path]} == {}
