"""Clubs and tournaments for tests. The ORM must read the site's database."""

from datetime import timedelta

from django.utils import timezone

from game.advisor.jobs import line_of
from game.engine import Position
from game.engine.players import Strength
from game.models import FairSeed, Game, Tournament
from game.play import seeds as fair
from game.play.deadlines import settle_due
from game.tournaments.deals import LACKS_A_DEAL, add_deal
from tests.support.games import send
from tests.support.prepare import contest_seeds, fair_seeds
from tests.support.reading import client_of, post


class LocalVisitor:
    """An account in the test's own process, with the `get` and `post` of a site's `Visitor`."""

    def __init__(self, viewer):
        self.viewer, self.http = viewer, client_of(viewer)

    def get(self, route, **query):
        return self.http.get(f"/api/v1/{route}", query)

    def post(self, route, body=None):
        return post(self.http, route, **body or {})


def stock_fair_seeds():
    """Stores fair and contest seeds, so that a test without a server need not search for them."""
    for stock, seeds in [(fair.FAIR, fair_seeds()), (fair.CONTEST, contest_seeds())]:
        FairSeed.objects.bulk_create(FairSeed(seed=seed, advisor=stock.winner) for seed in seeds)


def club_of(owner, *others, name="Tuesday Club"):
    club = owner.post("clubs", {"name": name}).json()
    for other in others:
        club = other.post(f"clubs/{club['id']}/join", {"invite": club["invite"]}).json()
    return club


def manage(who, club, **form):
    return who.http.post(f"/clubs/{club['id']}/members/", form)


def tournament_of(maker, **options):
    made = maker.post("tournaments", {"name": "Evening Cup", "deals": 2, **options})
    assert made.status_code == 201, made.text
    return made.json()


def fill_in_deals():
    """Gives new tournaments their seeds from the stock. Until then, a running site changes them.

    Its own search is a matter of luck, and gets hardly any CPU time on a busy machine.
    """
    while lacking := Tournament.objects.filter(LACKS_A_DEAL).first():
        add_deal(tournament_id=lacking.id, seed=fair.take_contest_seed())


def enter(visitor, tournament):
    return visitor.post(f"tournaments/{tournament['id']}/games").json()


def end_now(tournament):
    now = timezone.now()
    times = {"starts_at": now - timedelta(hours=1), "ends_at": now}
    games = Game.objects.filter(tournament=tournament["id"], outcome="")
    games.update(closes_at=now, deadline=now)
    Tournament.objects.filter(pk=tournament["id"]).update(**times)


def score(who, tournament, at_least):
    """Plays the next deal well up to a score, and gives up there."""
    game = Game.objects.get(pk=enter(who, tournament)["id"])
    position, moves = Position.deal(game.seed), []
    for move in line_of(game.seed, Strength.MASTER):
        if position.score < at_least:
            position, moves = position.play(move), [*moves, move]
    send(who.viewer, game, *moves, *([] if position.is_over else ["resign"]))
    return game


def close(tournament):
    end_now(tournament)
    while settle_due():
        pass
