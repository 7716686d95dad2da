"""Parties for tests. A visitor is a site's `Visitor` or a `LocalVisitor`."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from game.engine import Phase, Rules, View
from game.engine.advisor import advise
from game.models import Game, Party
from game.parties.clock import settle_turns
from tests.plays import message_of
from tests.support.groups import LocalVisitor
from tests.support.prepare import contest_seeds

CARELESS_LOSES = contest_seeds()[0]


class Stranger(LocalVisitor):
    """Someone without a session, in the test's own process."""

    def __init__(self, address="127.0.0.1"):
        self.http = Client(REMOTE_ADDR=address)


def done(answer):
    assert answer.status_code in (200, 201), answer.text
    return answer.json()


def host_party(host, **options):
    """By default it has one deal, and turns that no slow machine misses."""
    return done(host.post("parties", {"deals": 1, "seconds": 30, **options}))


def join(visitor, party, name=None):
    return done(visitor.post("parties/join", {"code": party["code"], "name": name}))


def do(visitor, party, action, **body):
    """An action such as "start" or "seats/3/remove". Returns the party after it."""
    return done(visitor.post(f"parties/{party['id']}/{action}", body))


def read(visitor, party):
    return done(visitor.get(f"parties/{party['id']}"))


def running_party(host, *players, **options):
    """Players are named Player-1 and so on. Returns the party as its host sees it."""
    party = host_party(host, **options)
    for number, player in enumerate(players, 1):
        join(player, party, f"Player-{number}")
    return do(host, party, "start")


def pin_deal(party):
    """Before any move, swaps the party's first deal for one on which `careless` is out."""
    Party.objects.filter(pk=party["id"]).update(seeds=[CARELESS_LOSES])
    Game.objects.filter(party=party["id"]).update(seed=CARELESS_LOSES)
    return party


def pin_results(party, results):
    """Replaces what the server's random moves have led to. Open pages must be loaded again.

    `results` has the score, lives, missed turns and milliseconds of each seat that has played.
    """
    tallies = Party.objects.get(pk=party["id"]).tallies
    for tally, (score, lives, missed, ms) in zip(tallies.values(), results, strict=True):
        earlier = [None] * (len(tally["deals"]) - 1)
        tally.update(deals=[*earlier, [score, lives]], missed=missed, thinking_ms=ms)
    Party.objects.filter(pk=party["id"]).update(tallies=tallies)


def game_of(visitor, party):
    return done(visitor.get(f"games/{read(visitor, party)['game']}"))


def view_of(state):
    cards = tuple(state["board"]), state["card"], tuple(state["removed"])
    return View(Phase(state["phase"]), *cards, Rules(state["rules"]), state["lives"])


def best(view):
    """With these moves, a contest deal is won without losing a life."""
    return advise(view).move


def careless(view):
    """Fills the face cards' cells first, and so mostly runs out of lives."""
    return min(view.legal_moves, key=lambda move: {5, 6, 9, 10}.issuperset(move.cells))


def play_turn(visitor, party, choose=best):
    """Makes the visitor's moves of the present turn, if any. Returns their game's last state."""
    state = game_of(visitor, party)
    while state["legal"]:
        action = message_of(choose(view_of(state)), state["version"])
        state = done(visitor.post(f"games/{state['id']}/actions", action))
    return state


def play_deal(party, players):
    """Plays to the break or the end. `players` maps each visitor to their way of choosing."""
    while (now := read(next(iter(players)), party))["phase"] in ("placing", "clearing"):
        for visitor, choose in players.items():
            if read(visitor, party)["turn"] == now["turn"]:
                play_turn(visitor, party, choose)
    return now


def run_out(party):
    """Without a server: lets the time of the present turn or pause run out."""
    Party.objects.filter(pk=party["id"]).update(due_at=timezone.now() - timedelta(milliseconds=1))
    settle_turns()


def emblems_in(locator):
    """The colour and the sign of each emblem in a part of a page."""
    return locator.locator(".emblem").evaluate_all(
        """(all) => all.map((it) =>
            `${it.getAttribute("fill")} ${it.firstChild.getAttribute("href").split("#")[1]}`)"""
    )
