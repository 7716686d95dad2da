"""Every kind of game against every page and list. A new kind fails here until it has its row.

The table is the one in docs/games.md. For each row, ada plays a game of that kind to a win, and
each cell is compared with what the pages then show her and a stranger.
"""

import json
import re
from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone

from game.analysis.services import start_practice
from game.challenges.services import answer_challenge
from game.core.hooks import faults
from game.core.viewers import Viewer
from game.engine import Rules
from game.features import MODES
from game.models import Daily, Game
from game.play import seeds as fair
from game.play.deadlines import settle_due
from game.races import entering, starting
from game.watching.tv import good_games
from tests.plays import WON
from tests.support.games import account, review_all, send, start
from tests.support.groups import LocalVisitor, end_now, enter, tournament_of
from tests.support.parties import read, running_party
from tests.support.races import dealt
from tests.support.reading import client_of, figures_on, link, post, rows_of, text_of
from tests.support.site import ROOT

SEED = WON["seed"]


def read_table():
    """Its rows by their names, each with its cells by their headings."""
    page = (ROOT / "docs/games.md").read_text(encoding="utf-8")
    section = page.partition("## Where each kind appears")[2].partition("\n## ")[0]
    lines = re.search(r"(?m)^\| game \|.*\n(?:\|.*\n)+", section)[0].replace("`", "").splitlines()
    (_, *headings), _, *rows = ([cell.strip() for cell in it.split("|")[1:-1]] for it in lines)
    return {name: dict(zip(headings, cells, strict=True)) for name, *cells in rows}


TABLE = read_table()


# Beginning a game of each row


def bobs_game(**options):
    game = start(bob := account("bob"), **options)
    send(bob, game, *WON["steps"][:2], "resign")
    return game


def race(ada, *, listed):
    made, bob = entering.make_race(viewer=ada, listed=listed)[0], account("bob")
    entering.join_race(viewer=bob, race_id=made.id)
    starting.start_race(viewer=ada, race_id=made.id)
    return dealt(made)[0]


def tournament(ada):
    return Game.objects.get(pk=enter(api := LocalVisitor(ada), tournament_of(api, deals=1))["id"])


def party(ada):
    """She is its only player, so each of her moves ends a turn."""
    api = LocalVisitor(ada)
    return Game.objects.get(pk=read(api, running_party(api, api))["game"])


def challenge(ada, **options):
    return answer_challenge(viewer=ada, game_id=bobs_game(**options).id)


BEGIN = {
    "seed": lambda ada: start(ada, SEED),
    "race": lambda ada: race(ada, listed=True),
    "race by link": lambda ada: race(ada, listed=False),
    "practice": lambda ada: start_practice(viewer=ada, game_id=bobs_game().id, version=0)[0],
    "relaxed, easy": lambda ada: start(ada, kind="relaxed", rules=Rules.EASY),
    "relaxed, lives": lambda ada: start(ada, kind="relaxed", rules=Rules.LIVES),
    "relaxed, audience": lambda ada: start(ada, kind="relaxed", audience=True),
    "tournament": tournament,
    "party": party,
    "challenge": challenge,
    "challenge, easy": lambda ada: challenge(ada, kind="relaxed", rules=Rules.EASY),
    "challenge, lives": lambda ada: challenge(ada, kind="relaxed", rules=Rules.LIVES),
}


@pytest.fixture
def one_deal(monkeypatch):
    """Whatever is dealt is the reference game's deal."""
    monkeypatch.setattr("game.play.mode.new_sealed_seed", lambda: SEED)
    monkeypatch.setattr(fair, "ask", lambda *job: SEED)


def close_contest(game):
    now = timezone.now()
    Daily.objects.update(closes_at=now)
    if game.tournament_id:
        end_now({"id": game.tournament_id})
    Game.objects.filter(outcome="").update(deadline=now - timedelta(seconds=1))
    settle_due()


# Reading the cells off the pages


def yes(found):
    return "yes" if found else "no"


def boot(page):
    return json.loads(re.search(r'<script id="boot"[^>]*>(.*?)</script>', page.text)[1])


def play_this_deal(page):
    """What a stranger gets by that button."""
    action, form = re.search(
        r'(?s)<form id="same-deal" method="post" action="([^"]*)"[^>]*>(.*?)</form>',
        page.text,
    ).groups()
    fields = dict(re.findall(r'name="(\w+)" value="(.*?)"', form))
    state = Client().post(action, fields, follow=True).context["state"]
    assert (state.kind == "relaxed") >= (boot(page)["state"]["kind"] == "relaxed")
    return state.seed, state.rules, state.version


def while_it_goes_on(game, own, stranger):
    address = f"/games/{game.id}/"
    if game.party_id:
        assert link(own.get("/"), "Back to your party") == own.get(address).url
    else:
        assert link(own.get("/"), "Resume your game") == address
    assert link(own.get("/players/ada/"), "Resume your game") == address
    assert link(own.get("/rules/"), "Back to the game") == address

    tile = re.search(
        f'class="tile( is-locked)?" data-game="{game.id}"', stranger.get("/watch/").text
    )
    lobby = "no" if tile is None else "locked" if tile[1] else "yes"
    on_air = stranger.get("/api/v1/players/ada/game").json()
    assert on_air["game"] == (game.id if lobby == "yes" else None)
    assert on_air["locked"] == (lobby == "locked")
    if game.shown:
        assert play_this_deal(stranger.get(address)) == (SEED, game.rules, 0)
    assert ("Watch now" in stranger.get("/players/ada/").text) == (lobby == "yes")
    return {
        "lobby and TV": lobby,
        "help": cost_of_help(game, own),
        "watched by link": yes(stranger.get(address).status_code == 200),
    }


def cost_of_help(game, own):
    if not game.mode.has_help:
        asked = [
            post(own, f"games/{game.id}/actions", type=it, version=1) for it in ("hint", "undo")
        ]
        assert [answer.json()["code"] for answer in asked] == ["illegal"] * 2
        return "none"
    page = own.get(f"/games/{game.id}/")
    assert ('id="seal"' in page.text) == (boot(page)["state"]["seed"] is None)
    return "ends the score" if boot(page)["helpCosts"] else "free"


def another_of_its_kind(game, own):
    """What asking for a second one does to the first. Only a party ends it without a question."""
    if game.party_id:
        with transaction.atomic():
            party(Viewer(game.player_id))
            outcome = Game.objects.get(pk=game.pk).outcome
            transaction.set_rollback(True)
        return "gives up" if outcome == "resigned" else outcome
    if game.mode.requestable:
        fields = {"kind": game.kind} | ({"seed": "another"} if game.mode.takes_seed else {})
        answer = own.post("/games/", fields)
    elif game.tournament_id:
        answer = own.post(f"/tournaments/{game.tournament_id}/play/")
    elif game.race_id:
        answer = own.post("/races/new/", {"advisor": 1})
    else:
        other = start(cy := account("cy"), "another")
        send(cy, other, "resign")
        path = {"practice": "/games/{}/practice/", "challenge": "/challenges/{}/accept/"}
        answer = own.post(path[game.kind].format(other.id), {"version": 0})
    assert Game.objects.get(pk=game.pk).outcome == ""
    if answer.url.startswith(f"/games/{game.id}/give-up/"):
        return "asks"
    return "resumes" if answer.url == f"/games/{game.id}/" else answer.url


def at_the_result(game, own, stranger):
    assert "Resume your game" not in own.get("/").text
    pages = "/players/ada/", "/leaderboard/?by=skill"
    waits = ['id="skill-waiting"' in own.get(page).text for page in pages]
    assert waits[0] == waits[1]
    assert 'id="skill-waiting"' not in stranger.get("/players/ada/").text
    opens = stranger.get(f"/challenges/{game.id}/").status_code == 200
    return waits[0], "at the result" if opens else "at the close"


def on_the_profile(game, own, stranger):
    mine, theirs = own.get("/players/ada/"), stranger.get("/players/ada/")
    [row] = [row for row in rows_of(mine) if " Won " in row]
    counted = "Ranked win" in figures_on(mine)
    assert [figures_on(theirs).get(it) for it in ("Ranked game", "Ranked win")] == [
        "1" if counted else None
    ] * 2
    assert not {"0", "\N{EN DASH}"} & set(figures_on(mine).values())
    assert ("not counted" in row) == (game.mode.on_record and not counted)
    assert f"/games/{game.id}/" in mine.text
    listed = [row for row in rows_of(theirs) if " Won " in row]
    assert listed or not counted
    linked = game.id in theirs.text
    assert linked or f"/deals/{SEED}/" not in theirs.text
    return {
        "figures": "relaxed wins" if "Relaxed win" in figures_on(mine) else yes(counted),
        "listed for others": "no link" if listed and not linked else yes(linked),
    }


def once_it_is_shown(game, own, stranger, settings):
    """What holds for every kind."""
    address = f"/games/{game.id}/"
    page = stranger.get(address)
    assert boot(page)["state"]["seed"] == SEED
    assert ('id="seal"' in page.text) == game.mode.sealed
    assert len(stranger.get(f"/api/v1{address}replay").json()["states"]) == game.version + 1

    assert play_this_deal(page) == (SEED, game.rules, 0)
    state = Client().post(f"/challenges/{game.id}/accept/", follow=True).context["state"]
    assert (state.seed, state.rules, state.version) == (SEED, game.rules, 0)
    assert "Send the challenge" in text_of(own.get(f"/challenges/{game.id}/"))

    exported = json.loads(b"".join(own.get("/settings/games.json")))["games"]
    assert [(it["id"], it["kind"], it["score"]) for it in exported] == [(game.id, game.kind, 52)]
    assert list(faults()) == []

    settings.KINGSITE_PRIVATE = True
    for path in (address, f"/challenges/{game.id}/", f"/compare/{game.id}/{game.id}/"):
        assert stranger.get(path).url.startswith("/accounts/login/")
        assert own.get(path).status_code == 200


def test_every_kind_has_its_row():
    assert {re.match(r"\w+", name)[0] for name in TABLE} == set(MODES)


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("name", TABLE)
def test_every_page_treats_a_kind_as_its_row_says(name, one_deal, settings):
    own, stranger = client_of(ada := account("ada")), Client()
    game = BEGIN[name](ada) if name in BEGIN else start(ada, kind=name)
    assert name.startswith(game.kind)
    send(ada, game, WON["steps"][0])
    found = while_it_goes_on(game, own, stranger)
    found["a second one"] = another_of_its_kind(game, own)

    send(ada, game, *WON["steps"][1:])
    review_all()
    waits, found["challenge"] = at_the_result(game, own, stranger)

    close_contest(game)
    review_all()
    game.refresh_from_db()
    counts = "Tier: " in own.get("/players/ada/").text
    assert counts or not waits
    found["skill"] = "at the close" if waits else yes(counts)
    found["ranked"] = yes("ada" in text_of(stranger.get(f"/deals/{SEED}/")).split())
    found["puzzles"] = yes(post(own, "puzzles", theme="mistakes").status_code == 200)
    found |= on_the_profile(game, own, stranger)
    assert found == TABLE[name]
    assert (game in good_games()) == (found["lobby and TV"] != "no")
    once_it_is_shown(game, own, stranger, settings)
