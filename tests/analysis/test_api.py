import pytest

from game.advisor.queue import Priority
from game.engine import Phase, Place, Position
from game.engine.solver import is_winnable
from game.models import Entry, Game
from game.runtime.limits import Pacer
from tests.plays import NO_PAIRS, WON, move_of, random_line
from tests.support.games import account, play
from tests.support.programs import wait_for

LOSS = list(random_line(WON["seed"]))


def lose(visitor):
    return visitor.play(visitor.start(WON["seed"]), [move for _, move, _ in LOSS])


def say(visitor, state, action):
    body = {"type": action, "version": state["version"]}
    return visitor.post(f"games/{state['id']}/actions", body).raise_for_status().json()


def test_a_deal_says_whether_it_can_be_won(site):
    answers = [site.guest().get(f"deals/{game['seed']}").json() for game in (WON, NO_PAIRS)]
    assert [answer["winnable"] for answer in answers] == [True, False]


def test_anyone_gets_the_analysis_of_a_loss(site):
    owner = site.guest()
    route = f"games/{lose(owner)['id']}/analysis"
    analysis = owner.get(route).json()
    assert site.guest().get(route).json() == analysis
    fatal = next(version for version, step in enumerate(LOSS, 1) if not is_winnable(step[2]))
    assert (analysis["deal_winnable"], analysis["fatal_version"]) == (True, fatal)
    assert [move["cells"] for move in analysis["moves"]] == [list(m.cells) for _, m, _ in LOSS]
    assert analysis["verdict"] == "mistake"
    costliest = analysis["moves"][analysis["costliest"] - 1]
    assert costliest["best"] != costliest["cells"]
    assert costliest["cost"] == max(move["cost"] for move in analysis["moves"])


@pytest.mark.parametrize("action", ["undo", "hint"])
def test_the_analysis_ends_at_the_result(site, action):
    owner = site.guest()
    state = say(owner, owner.play(owner.start(WON["seed"]), WON["steps"][:3]), action)
    owner.play(state, [Place(*state["legal"][0])])
    moves = owner.get(f"games/{state['id']}/analysis").json()["moves"]
    assert [move["version"] for move in moves] == [1, 2, 3]


@pytest.mark.parametrize("kind", ["random", "fair"])
def test_nothing_is_served_while_the_seed_is_sealed(site, kind):
    owner = site.guest()
    state = owner.start(kind=kind)
    game = f"games/{state['id']}"

    def statuses(visitor):
        answers = [visitor.get(f"{game}/analysis"), visitor.get(f"{game}/solution")]
        answers.append(visitor.post(f"{game}/practice", {"version": 0}))
        return [answer.status_code for answer in answers]

    assert statuses(owner) == statuses(site.guest()) == [403, 403, 403]
    say(owner, state, "resign")
    assert statuses(owner) == statuses(site.guest()) == [200, 200, 201]


def test_a_chosen_deal_gives_no_solution_before_its_result(site):
    owner = site.guest()
    assert owner.get(f"games/{owner.start('1')['id']}/solution").status_code == 403


def test_the_solution_wins_from_the_version_asked_for(site):
    visitor = site.guest()
    route = f"games/{lose(visitor)['id']}/solution"
    position = LOSS[2][0]
    for step in visitor.get(route, version=2).json()["steps"]:
        position = position.play(move_of(step["last"]))
        assert step["board"] == list(position.board)
    assert position.phase is Phase.WON
    assert visitor.get(route, version=len(LOSS)).json()["steps"] is None


def test_trying_again_starts_an_unranked_game_at_that_position(site):
    player = site.player()
    route = f"games/{lose(player)['id']}/practice"
    first, again, other = (player.post(route, {"version": version}) for version in (2, 2, 3))
    assert (first.status_code, again.status_code, other.status_code) == (201, 200, 201)
    state = other.json()
    assert (state["kind"], state["version"], state["ranked"]) == ("practice", 0, False)
    assert state["board"] == list(LOSS[3][0].board) != list(Position.deal(WON["seed"]).board)

    player.play(state, [move for _, move, _ in LOSS[3:]])
    assert not Entry.objects.filter(game_id=state["id"]).exists()
    assert len(player.get(f"games/{state['id']}/analysis").json()["moves"]) == len(LOSS) - 3


@pytest.mark.parametrize(
    ("version", "code"),
    [(-1, "malformed"), ("2", "malformed"), (10**30, "not_found"), (len(LOSS), "illegal")],
)
def test_practice_needs_a_version_that_can_be_played(site, version, code):
    visitor = site.guest()
    answer = visitor.post(f"games/{lose(visitor)['id']}/practice", {"version": version})
    assert answer.json()["code"] == code


def test_an_accounts_accuracy_is_stored_without_anyone_asking(site):
    player = site.player()
    game_id = lose(player)["id"]
    game = wait_for(Game.objects.filter(pk=game_id, to_analyse=False).first)
    accuracy = player.get(f"games/{game_id}/analysis").json()["accuracy"]
    assert 0 < game.accuracy == pytest.approx(accuracy, abs=1e-5)


@pytest.mark.django_db
@pytest.mark.parametrize("route", ["analysis", "solution"])
def test_asking_past_the_pace_is_too_fast(client, monkeypatch, route):
    monkeypatch.setattr("game.analysis.services._pacer", Pacer(per_second=0.01, waiting=0))
    path = f"/api/v1/games/{play(account(), NO_PAIRS).id}/{route}"
    assert client.get(path).status_code == 200
    assert client.get(path).json()["code"] == "too_fast"


@pytest.mark.django_db
def test_a_full_queue_is_too_fast(client, monkeypatch):
    monkeypatch.setattr(Priority.STUDY, "waiting", 0)
    assert client.get("/api/v1/deals/never-asked-before").json()["code"] == "too_fast"
