"""Nothing that a viewer gets may depend on what they must not know.

Each viewer walks every route and socket twice. In between, the sealed deal is swapped for a twin
that shares only the cards which that viewer has a right to. Both walks must read the same.
"""

import difflib
import json
import re
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

import pytest
from django.core.cache import caches
from django.db.models import F
from django.test import Client
from django.utils import timezone

from game.engine import Place, deal
from game.engine.puzzles import shipped
from game.models import Action, Club, Daily, Entry, Game, Party, Race, Tournament
from game.play.states import versions
from tests.support import walk
from tests.support.groups import club_of, enter, fill_in_deals, tournament_of
from tests.support.parties import best, careless, do, game_of, play_deal, read, running_party
from tests.support.races import race_of
from tests.support.site import noon_zone

SEED = "17a8d3114ec0f6456eba6965a3cee23e"
#: By how many cards they share with it.
TWINS = {
    0: "c51ce410c124a10e0db5e4b97fc2af39",
    1: "ad61ab143223efbc24c7d2583be69251",
    2: "efaaba7b6a9f5030033337074884b7e0",
    5: "b550ff4160db7e823cdae39a50337609",
}
#: Legal in all these deals. They turn five cards, and score a point in `SEED`, not in every twin.
MOVES = [Place(5), Place(6), Place(9), Place(0)]
#: It shows the cards of another deal.
PUZZLE = min(shipped())

QUERIES = ["", "?bare=1&bots=1&version=4&format=csv&q=ada&kind={kind}&month={month}"]
BODIES = [{}, {"version": 4}, {"type": "place", "cell": 3, "version": 0}, {"theme": "mistakes"}]
#: By these a viewer ends their own game, party or session, after which they may know more.
WAYS_OUT = re.compile("/(leave|end|logout|delete)/?$")

#: What differs between any two walks: clocks, the masks on CSRF tokens, and how many of the walk's
#: own sockets a lobby's tile has counted so far.
NOISE = re.compile(
    r"""(?x)
    (elapsed_ms|now|at|_in_ms|exported_at)\\?":\s?(\d+|"[^"]*")
    | data-(read-at|time-to-move|ms)="\d+"
    | \b[A-Za-z0-9]{64}\b
    | \d+:\d\d:\d\d
    | data-part="audience"(\shidden)? | data-part="watchers">\d+
    """
)


@dataclass
class Scene:
    kind: str
    game: str
    race: str
    visitors: dict
    #: How many cards each visitor may know.
    known: dict
    tournament: str
    party: dict | None = None

    @property
    def values(self):
        return walk.PLAIN | {
            "game_id": Game.objects.order_by("created_at").values_list("id", flat=True),
            "race_id": [self.race],
            "name": ["ada", "bob"],
            "action": ["join", "start", "leave", "rematch"],
            # A sealed game has no mistakes yet.
            "puzzle_id": [PUZZLE, *(f"{self.game}-{n}" for n in range(1, len(MOVES) + 1))],
            "other_id": [self.game],
            "tournament_id": [self.tournament],
            "number": [1, 2],
            "club_id": Club.objects.values_list("id", flat=True),
            "extension": ["json", "csv"],
            "party_id": [self.party["id"] if self.party else "none"],
            "code": [self.party["code"] if self.party else "none"],
        }


def redeal(scene, seed):
    """Rewrites the contest as if it had been dealt from `seed`, with the same actions."""
    old = Game.objects.get(pk=scene.game).seed
    for model in (Game, Daily, Race, Entry):
        model.objects.filter(seed=old).update(seed=seed)
    for tournament in Tournament.objects.all():
        tournament.seeds = [seed if each == old else each for each in tournament.seeds]
        tournament.save()
    Party.objects.filter(seeds=[old]).update(seeds=[seed], revision=F("revision") + 1)
    for game in Game.objects.filter(seed=seed):
        game.progress = list(versions(game))[-1].progress
        game.revision = F("revision") + 1
        game.save(update_fields=["phase", "reason", "board", "removed", "line", "revision"])


def set_scene(site, kind):
    ada, bob = site.player("ada"), site.player("bob")
    club_of(ada, bob), bob.post("players/ada/follow")
    race = cup = {"id": "none"}
    if kind == "race":
        race, own, rivals = race_of(ada, bob)
    elif kind == "tournament":
        own = enter(ada, cup := tournament_of(ada, minutes=3000))
        fill_in_deals()
    else:
        own = ada.start(kind=kind)
    others_know = {"race": 2, "daily": 0, "tournament": 0}.get(kind, 5)
    scene = Scene(
        kind,
        own["id"],
        race["id"],
        visitors={"rival": bob, "guest": site.guest(), "player": ada},
        known={"rival": others_know, "guest": others_know, "player": 5},
        tournament=cup["id"],
    )
    redeal(scene, SEED)
    ada.play(own, MOVES)
    if kind == "race":
        keep_lively()  # Before the server remembers how the board stood at the next horizon.
        bob.play(rivals, MOVES[:1])
    if kind == "tournament":
        cy = site.player("cy")
        cy.post(f"games/{enter(cy, cup)['id']}/actions", {"type": "resign", "version": 0})
        enter(bob, cup)
        scene.visitors |= {"rival with a result": cy, "stranger": site.player("dan")}
        scene.known |= {"rival with a result": 5, "stranger": 0}
        # Having entered, the rival has seen the first card.
        scene.known["rival"] = 1
    if kind in ("daily", "tournament"):
        resign(scene)
    keep_lively()
    return scene


def keep_lively():
    """However slow the walks, no game may go idle between two of them."""
    later = timezone.now() + timedelta(hours=1)
    actions = list(Action.objects.all())
    Action.objects.all().delete()
    for action in actions:
        action.at = later
    Action.objects.bulk_create(actions)
    Game.objects.update(moved_at=later)
    Game.objects.filter(outcome="").update(deadline=later)


def resign(scene):
    action = {"type": "resign", "version": len(MOVES)}
    scene.visitors["player"].post(f"games/{scene.game}/actions", action).raise_for_status()


def listen(visitor, path):
    socket = visitor.socket(path)
    if socket.receive()["type"] != "error":
        socket.send({"type": "reaction", "reaction": "wow"})
    return socket


def heard_on(socket, *, expects):
    """The newest message of each type."""
    if socket.received[0]["type"] != "error":
        socket.send({"type": "ping"})
        while not {"pong", *expects} <= {message["type"] for message in socket.received}:
            socket.receive()
    assert SEED not in json.dumps(socket.received)
    newest = {message["type"]: message for message in socket.received}
    # A lobby row's last column and these two only tell of the audience, and come when they come.
    if lobby := newest.get("games"):
        lobby["games"] = [row[:-1] for row in lobby["games"]]
    return json.dumps([newest[key] for key in sorted(newest.keys() - {"watchers", "results"})])


def content_of(answer):
    """A picture is compared by its bytes, and by the tag that a cache would know it by."""
    if answer.headers.get("Content-Type", "").startswith("image/"):
        return f"image {sha256(answer.content).hexdigest()[:20]} {answer.headers['ETag']}"
    return answer.text


def assert_pictures_are_a_strangers(scene, seen):
    """Not even its player gets a picture of a game that is locked, or a GIF of a sealed deal."""
    picture, gif = (seen[f"/games/{scene.game}/{name}"] for name in ("picture.png", "replay.gif"))
    statuses = ("200", "404") if scene.kind in ("random", "race") else ("403", "403")
    assert (picture[:3], gif[:3]) == statuses
    assert seen[f"/embed/games/{scene.game}/"][:3] == statuses[0]


def record(scene, who):
    """What each address tells one visitor. The sockets stay open while the pages are read."""
    visitor, seen, month = scene.visitors[who], {}, f"{timezone.now() - timedelta(days=1):%Y-%m}"
    sockets = {path: listen(visitor, path) for path in walk.socket_paths(scene.values)}
    for path in walk.paths(scene.values):
        for query in QUERIES:
            answer = visitor.http.get(path + query.format(kind=scene.kind, month=month))
            assert answer.status_code < 500, answer.url
            headers = [answer.headers.get(name) for name in ("Location", "Content-Disposition")]
            text = f"{answer.status_code} {headers}\n{content_of(answer)}"
            assert SEED not in text, answer.url
            # These show all the cards of other deals: a public one, and the advisor's on TV.
            if path != "/api/v1/deals/42" and '"game": null, "player": null' not in text:
                seen[path + query] = text
    own = Game.objects.filter(player=getattr(visitor, "account", None))
    others = Game.objects.exclude(pk__in=own).values_list("id", flat=True)
    for path, socket in sockets.items():
        has_odds = scene.kind != "race" and any(game in path for game in others)
        seen[path] = heard_on(socket, expects={"odds"} if has_odds else set())
    # Only now, as the lobby orders its games by their spectators, among whom these sockets count.
    for socket in sockets.values():
        socket.connection.close()
    return seen


def assert_same(before, after):
    assert before.keys() == after.keys()
    differences = [
        line[:300]
        for path in before
        for line in difflib.unified_diff(
            *(
                NOISE.sub("", seen[path]).replace(",", ",\n").splitlines()
                for seen in (before, after)
            ),
            fromfile=path,
            n=0,
        )
    ]
    assert not differences, "\n".join(differences)


def test_the_twins_share_just_as_many_cards_as_they_claim():
    for count, twin in TWINS.items():
        assert deal(twin)[:count] == deal(SEED)[:count]
        assert deal(twin)[count] != deal(SEED)[count]


@pytest.mark.timeout(900)
@pytest.mark.parametrize("kind", ["random", "daily", "race", "tournament"])
def test_no_path_tells_a_rival_a_guest_or_the_player_what_they_may_not_know(make_site, kind):
    site = make_site(KINGSITE_TIME_ZONE=noon_zone())
    with site.database():
        scene = set_scene(site, kind)
        for who, known in scene.known.items():
            redeal(scene, SEED)
            before = record(scene, who)
            hidden = re.compile("|".join(f'"{card}"' for card in deal(SEED)[known:]))
            telling = [path for path, text in before.items() if hidden.search(text)]
            assert [path for path in telling if f"/puzzles/{PUZZLE}" not in path] == []
            # The walk does reach the game.
            state = before[f"/api/v1/games/{scene.game}"]
            assert (deal(SEED)[1] in state) if known > 1 else state.startswith("403")
            changes = before[f"/api/v1/games/{scene.game}/changes"]
            assert changes.startswith("200" if who == "player" else "403")
            assert_pictures_are_a_strangers(scene, before)

            redeal(scene, TWINS[known])
            if (kind, who) == ("race", "rival"):
                resign(scene)  # A result past the horizon is a secret too.
            assert_same(before, record(scene, who))

        redeal(scene, SEED)
        games = set(Game.objects.filter(seed=SEED))
        for visitor in scene.visitors.values():
            assert_no_post_tells_the_seed(scene, visitor)
        assert set(Game.objects.filter(seed=SEED, shown=False)) >= games
        assert not Game.objects.filter(seed=SEED, shown=True).exists()


def set_party_scene(site):
    """It is paused in the fifth turn. Only ada has moved in it, and cy is out."""
    ada, bob, cy, host, dan = map(site.player, ("ada", "bob", "cy", "eve", "dan"))
    club_of(ada, dan), dan.post("players/ada/follow")
    party = running_party(host, ada, bob, cy)
    visitors = {"moved": ada, "not moved": bob, "out": cy, "stranger": dan, "host": host}
    scene = Scene("party", read(ada, party)["game"], "none", visitors, {}, "none", party)
    redeal(scene, SEED)
    cy.post(f"games/{read(cy, party)['game']}/actions", {"type": "resign", "version": 0})
    for move in MOVES:
        for player in (ada, bob):
            player.play(game_of(player, party), [move])
    assert do(host, party, "pause")["turn"] == len(MOVES) + 1
    state = game_of(ada, party)
    ada.play(state, [Place(*state["legal"][0])])
    return scene, state["legal"]


def replace_last_move(scene, cells):
    last = Action.objects.filter(game=scene.game).latest("version")
    Action.objects.filter(pk=last.pk).delete()
    last.cells = cells
    Action.objects.bulk_create([last])
    Game.objects.filter(pk=scene.game).update(last={"type": "place", "cells": cells, "why": None})


@pytest.mark.timeout(900)
def test_no_path_tells_of_a_partys_next_card_or_of_a_move_before_the_turn_ends(make_site):
    site = make_site(KINGSITE_TIME_ZONE=noon_zone())
    with site.database():
        scene, (played, *_, instead) = set_party_scene(site)
        party, host = scene.party, scene.visitors["host"]
        rows = sorted(read(host, party)["rows"], key=lambda row: row["seat"])
        statuses = [(row["status"], row["moved"]) for row in rows]
        assert statuses == [("playing", True), ("playing", False), ("out", False)]
        hidden = re.compile("|".join(f'"{card}"' for card in deal(SEED)[5:]))
        for who in scene.visitors:
            # The pause must not run out, however slow the walks.
            do(host, party, "pause")
            replace_last_move(scene, played), redeal(scene, SEED)
            before = record(scene, who)
            telling = [path for path, text in before.items() if hidden.search(text)]
            assert [path for path in telling if f"/puzzles/{PUZZLE}" not in path] == []
            # The walk does reach the party.
            assert f'"card": "{deal(SEED)[4]}"' in before[f"parties/{party['id']}"]
            assert_pictures_are_a_strangers(scene, before)

            replace_last_move(scene, played if who == "moved" else instead)
            redeal(scene, TWINS[5])
            assert_same(before, record(scene, who))
            if who == "stranger":
                assert_party_is_unlisted(party, before)

        replace_last_move(scene, played), redeal(scene, SEED)
        for visitor in scene.visitors.values():
            assert_no_post_tells_the_seed(scene, visitor)
        assert not Game.objects.filter(seed=SEED, shown=True).exists()


@pytest.mark.timeout(900)
@pytest.mark.parametrize("kind", ["daily", "race", "tournament", "party"])
def test_warm_caches_tell_nobody_more_than_the_walks_above(make_site, settings, kind):
    """Each viewer walks the pages with nothing kept, and again after all others have."""
    site = make_site(KINGSITE_TIME_ZONE=(zone := noon_zone()))
    settings.TIME_ZONE = zone
    with site.database():
        scene = set_party_scene(site)[0] if kind == "party" else set_scene(site, kind)
        paths = [path for path in walk.paths(scene.values) if path.endswith("/")]
        paths = [path for path in paths if not path.startswith("/api/")]

        def pages_of(visitor):
            if kind == "party":
                do(scene.visitors["host"], scene.party, "pause")
            client = Client()
            client.cookies.load(dict(visitor.http.cookies))
            return {path: client.get(path).text for path in paths}

        visitors = [*scene.visitors.values(), site.guest()]
        cold = {visitor: pages_of(visitor) for visitor in visitors}
        for order in (visitors, visitors[::-1]):
            settings.KINGSITE_CACHE_SECONDS = 3600
            caches["pages"].clear()
            for visitor in order:
                assert_same(cold[visitor], pages_of(visitor))
            assert caches["pages"]._cache


def assert_party_is_unlisted(party, seen):
    """Only an address that has its id or its code tells of it."""
    keys = f"{party['id']}|{party['code']}"
    telling = [path for path, text in seen.items() if re.search(rf"{keys}|Player-\d", text)]
    assert telling
    assert [path for path in telling if not re.search(keys, path)] == []


def test_the_games_of_a_finished_party_do_not_lead_a_stranger_to_it(make_site):
    site = make_site()
    with site.database():
        ada, guest, dan = site.player("ada"), site.guest(), site.player("dan")
        club_of(ada, dan), dan.post("players/ada/follow")
        party = running_party(ada, ada, guest)
        play_deal(party, {ada: best, guest: careless})
        scene = Scene("party", read(ada, party)["game"], "none", {}, {}, "none", party)
        seen = {path: dan.http.get(path).text for path in walk.paths(scene.values)}
    assert '"won"' in seen[f"/api/v1/games/{scene.game}"]
    assert_party_is_unlisted(party, seen)


def assert_no_post_tells_the_seed(scene, visitor):
    csrf = {"X-CSRFToken": visitor.http.cookies["csrftoken"]}
    for path in walk.paths(scene.values):
        # A player's next game of a kind resigns this one.
        if WAYS_OUT.search(path) or path in ("/games/", "/api/v1/games"):
            continue
        for body in BODIES:
            content = {"json" if path.startswith("/api/") else "data": body}
            answer = visitor.http.post(path, headers=csrf, follow_redirects=True, **content)
            assert answer.status_code < 500, path
            assert SEED not in answer.text + str(answer.url), path
            if answer.status_code == 405:
                break
