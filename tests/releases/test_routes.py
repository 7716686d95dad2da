"""Each API route that a release's docs list takes the body shown there, and gives the fields."""

import json
import re

import pytest

from tests.plays import WON
from tests.releases.examples import Examples, quoted
from tests.support.programs import wait_for
from tests.support.races import skip_countdown, wait_for_race

pytestmark = pytest.mark.one_stack("a route answers the same on either database")

#: Words that the docs quote beside the fields: values, refusals, and parts of the request.
_NOT_FIELDS = {
    *("null", "random", "classic", "easy", "waiting", "running", "finished"),
    *("forbidden", "illegal", "malformed"),
}


def fields_in(answer):
    """At any depth."""
    if isinstance(answer, dict):
        return set(answer).union(*map(fields_in, answer.values()))
    return set().union(*map(fields_in, answer)) if isinstance(answer, list) else set()


class Tour:
    """Calls routes, and ticks off those that the release lists."""

    def __init__(self, release):
        #: By the route, the body if one is shown, and the fields of the answer.
        self.left = []
        for request, answer in Examples(release).rows("GET |POST "):
            fields = {word for word in quoted(answer) if word.isidentifier()} - _NOT_FIELDS
            for route, body in re.findall(r"`((?:GET|POST) .+?)`(?: `(\{.+?\})`)?", request):
                self.left.append((route, body, fields))

    def call(self, visitor, route, part="", /, **values):
        """`part` stands for `<…>`. `values` are the body, or fill the listed query's parameters."""
        method, path = re.sub("<.+?>", part, route).split()
        listed = [row for row in self.left if self._is_for(row, route, values)]
        if method == "GET":
            names = [name for row in listed for name in re.findall(r"[?&](\w+)=", row[0])]
            usual = {"page": 1, "bots": 1, "kind": "random", "by": "wins", "period": "all"}
            sent = visitor.get(path, **values | {n: (usual | values)[n] for n in names})
        else:
            sent = visitor.post(path, values)
        assert sent.is_success, f"{route}: {sent.text}"
        for row in listed:
            self.left.remove(row)
            assert row[2] <= fields_in(sent.json()), route
        return sent.json()

    @staticmethod
    def _is_for(row, route, values):
        """If the row shows a body, the call must have its fields, and the same kind of game."""
        shown = json.loads(re.sub(r'([{,] ?"\w+")(?=[,}])', r"\1: null", row[1] or "{}"))
        same_body = shown.keys() <= values.keys() and shown.get("kind") == values.get("kind")
        return row[0].partition("?")[0] == route and same_body


def test_each_listed_route_answers(release, site):
    tour, ada, bob = Tour(release), site.player(), site.player()
    for visit in (games, leaderboards, races, clubs, puzzles):
        visit(tour.call, ada, bob)
    assert tour.left == []


def give_up(call, player, state):
    action = {"type": "place", "cell": state["legal"][0][0], "version": 0}
    call(player, "POST games/<id>/actions", state["id"], **action)
    call(player, "POST games/<id>/actions", state["id"], type="resign", version=1)


def games(call, ada, bob):
    state = call(ada, "POST games", kind="seed", seed=WON["seed"])
    game = ada.play(state, WON["steps"])["id"]
    for route in ("", "/replay", "/standing", "/analysis"):
        call(ada, f"GET games/<id>{route}", game)
    call(ada, "GET games/<id>/solution", game, version=14)
    call(ada, "POST games/<id>/practice", game, version=14)
    call(ada, "GET games")
    call(ada, "GET deals/<seed>", WON["seed"])
    call(ada, "GET deals/<seed>/leaderboard", WON["seed"])
    relaxed = call(ada, "POST games", kind="relaxed", rules="easy")
    call(ada, "GET games/<id>/way-back", relaxed["id"])
    call(bob, "POST players/<name>/follow", ada.name)
    call(bob, "GET players/<name>/game", ada.name)
    assert not call(bob, "POST players/<name>/unfollow", ada.name)["following"]


def leaderboards(call, ada, bob):
    give_up(call, ada, daily := call(ada, "POST games", kind="daily"))
    call(ada, "GET daily", day=daily["day"])
    call(ada, "GET daily/leaderboard", day=daily["day"])
    give_up(call, ada, state := call(ada, "POST games"))
    call(ada, "GET leaderboard")
    wait_for(lambda: not ada.get(f"games/{state['id']}/skill").json()["pending"])
    call(ada, "GET games/<id>/skill", state["id"])
    call(ada, "GET skill")


def races(call, ada, bob):
    race = call(ada, "POST races")["id"]
    call(bob, "POST races/<id>/join", race)
    call(ada, "POST races/<id>/start", race)
    skip_countdown(race)
    wait_for_race(ada, race, "running")
    for racer in (ada, bob):
        call(racer, "POST races/<id>/leave", race)
    wait_for_race(ada, race, "finished")
    call(ada, "GET races/<id>", race)
    call(ada, "POST races/<id>/leave", call(ada, "POST races/<id>/rematch", race)["id"])
    call(ada, "GET ratings")


def clubs(call, ada, bob):
    club = call(ada, "POST clubs", name="Chess Club")
    call(bob, "POST clubs/<id>/join", club["id"], invite=club["invite"])
    call(bob, "GET clubs/<id>", club["id"])
    week = ada.get(f"clubs/{club['id']}/league").json()["week"]
    call(bob, "GET clubs/<id>/league", club["id"], week=week)
    call(bob, "GET clubs")
    call(bob, "POST clubs/<id>/leave", club["id"])
    options = {"deals": 3, "minutes": 60, "club": None, "starts_at": None}
    tournament = call(ada, "POST tournaments", name="Cup", **options)["id"]
    call(ada, "POST tournaments/<id>/games", tournament)
    call(ada, "GET tournaments/<id>", tournament)
    call(ada, "GET tournaments")


def puzzles(call, ada, bob):
    puzzle = call(ada, "POST puzzles", theme=None)
    call(ada, "GET puzzles/<id>", str(puzzle["id"]))
    call(ada, "POST puzzles/<id>/answer", str(puzzle["id"]), cells=puzzle["legal"][0])
