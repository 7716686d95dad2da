from django.utils import timezone

from game.models import Game
from tests.plays import WON


def test_the_server_settles_deadlines_by_itself(site):
    visitor = site.guest()
    state = visitor.play(visitor.start("1"), WON["steps"][:1])
    socket = visitor.socket(f"games/{state['id']}")
    Game.objects.filter(pk=state["id"]).update(deadline=timezone.now())
    assert socket.state(2)["result"]["outcome"] == "resigned"
