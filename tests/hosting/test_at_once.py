"""Two real requests at the worst moment, on PostgreSQL with two workers.

A trigger holds the first at one of its writes until the second has ended, or has to wait for it.
Each pair runs in both orders.
"""

import contextlib
import itertools
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from types import SimpleNamespace

import psycopg
import pytest
from django.utils import timezone

from game.models import Club, Game, Member, Player, Race, Racer
from tests.plays import NO_PLACE
from tests.support import stack
from tests.support.accounts import PASSWORD, with_password
from tests.support.groups import club_of, tournament_of
from tests.support.programs import wait_for
from tests.support.site import Site

pytestmark = [pytest.mark.server, pytest.mark.one_stack("always on PostgreSQL and Redis")]

HOLD = """
CREATE OR REPLACE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS
'BEGIN PERFORM pg_advisory_xact_lock_shared(TG_ARGV[0]::int); RETURN NULL; END'
"""
WAITING = "SELECT count(DISTINCT pid) FROM pg_locks WHERE NOT granted"
_keys = itertools.count(1)


class PatientSite(Site):
    """It never gives up on a statement, however long a busy machine lets the test hold it."""

    @staticmethod
    def command(*arguments):
        script = "from kingsite import cli, config; config.DATABASE_TIMEOUT = 120; cli.main()"
        return [sys.executable, "-c", script, *arguments]


@pytest.fixture(scope="module")
def _site():
    with contextlib.closing(PatientSite("--workers", "2", **stack.full_environment())) as site:
        yield site
        checked = site.run("verify")
        assert "All match" in checked.stdout, checked.stdout


@pytest.fixture
def site(_site, borrow_site):
    with borrow_site(_site).database():
        yield _site


@contextlib.contextmanager
def holding(site, moment):
    """Holds whoever comes to a moment such as "AFTER INSERT ON game_club". Counts who waits."""
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as database:
        key = next(_keys)
        database.execute(HOLD)
        database.execute(f"CREATE TRIGGER hold{key} {moment} EXECUTE FUNCTION hold({key})")
        database.execute(f"SELECT pg_advisory_lock({key})")
        yield lambda: database.execute(WAITING).fetchone()[0]


def overlap(site, moment, first, *others):
    """The answers to the requests."""
    with ThreadPoolExecutor() as threads, holding(site, moment) as waiting:
        sent = []
        for request in (first, *others):
            sent.append(threads.submit(request))
            wait_for(lambda: waiting() >= sum(not each.done() for each in sent), what=moment)
            assert not sent[0].done(), f"{sent[0].result()} did not come to {moment}"
    return [each.result() for each in sent]


def form(visitor, path, **fields):
    csrf = {"X-CSRFToken": visitor.http.cookies["csrftoken"]}
    return partial(visitor.http.post, path, data=fields, headers=csrf)


def api(visitor, route, **body):
    return partial(visitor.post, route, body)


def lost_game(player):
    return player.play(player.start(NO_PLACE["seed"]), NO_PLACE["steps"])["id"]


def joins_a_club(ada, bob):
    club = club_of(bob)
    return api(ada, f"clubs/{club['id']}/join", invite=club["invite"]), "game_member"


def founds_a_club(ada, bob):
    return api(ada, "clubs", name="Ours"), "game_member"


def joins_a_race(ada, bob):
    return api(ada, f"races/{bob.post('races').json()['id']}/join"), "game_racer"


def opens_a_race(ada, bob):
    return api(ada, "races"), "game_racer"


def opens_a_clubs_race(ada, bob):
    return form(ada, f"/clubs/{club_of(bob, ada)['id']}/race/"), "game_racer"


def makes_a_tournament(ada, bob):
    return api(ada, "tournaments", name="Cup", deals=1), "game_tournament"


def enters_a_tournament(ada, bob):
    return api(ada, f"tournaments/{tournament_of(bob, deals=1)['id']}/games"), "game_entrant"


def starts_a_game(ada, bob):
    return api(ada, "games"), "game_game"


def starts_the_daily_deal(ada, bob):
    return api(ada, "games", kind="daily"), "game_game"


def asks_for_a_puzzle(ada, bob):
    return api(ada, "puzzles"), "game_attempt"


def takes_a_challenge(ada, bob):
    return form(ada, f"/challenges/{lost_game(bob)}/accept/"), "game_answer"


def has_its_challenge_taken(ada, bob):
    return form(bob, f"/challenges/{lost_game(ada)}/accept/"), "game_answer"


def has_its_challenge_answered(ada, bob):
    answer = form(bob, f"/challenges/{lost_game(ada)}/accept/")().headers["Location"].split("/")[2]
    bob.play(bob.get(f"games/{answer}").json(), NO_PLACE["steps"][:1])
    return api(bob, f"games/{answer}/actions", type="resign", version=1), "game_notice"


def has_its_challenge_answered_on_a_socket(ada, bob):
    (route, action) = has_its_challenge_answered(ada, bob)[0].args
    socket = bob.socket(route.removesuffix("/actions"))

    def resign():
        socket.send(action)
        return SimpleNamespace(status_code=200 if socket.state(2)["result"] else 500)

    return resign, "game_notice"


def is_followed(ada, bob):
    return api(bob, f"players/{ada.name}/follow"), "game_follow"


def is_reported(ada, bob):
    return form(bob, f"/report/?player={ada.name}", reason="name"), "game_report"


def is_told_of_a_tournament(ada, bob):
    return api(bob, "tournaments", name="Cup", deals=1, club=club_of(bob, ada)["id"]), "game_notice"


def is_handed_a_club(ada, bob):
    return form(bob, f"/clubs/{club_of(bob, ada)['id']}/members/", heir=ada.name), "game_notice"


@pytest.mark.parametrize("first", ["deletion", "other"])
@pytest.mark.parametrize(
    "meanwhile",
    [
        *(joins_a_club, founds_a_club, joins_a_race, opens_a_race, opens_a_clubs_race),
        *(makes_a_tournament, enters_a_tournament, starts_a_game, starts_the_daily_deal),
        *(asks_for_a_puzzle, takes_a_challenge, has_its_challenge_taken),
        *(has_its_challenge_answered, has_its_challenge_answered_on_a_socket),
        *(is_followed, is_reported, is_told_of_a_tournament, is_handed_a_club),
    ],
)
def test_an_account_is_deleted_while_it(site, meanwhile, first):
    ada, bob = with_password(site, None), site.player()
    other, table = meanwhile(ada, bob)
    deletion = form(ada, "/accounts/delete/", password=PASSWORD)
    if first == "deletion":
        deleted, answer = overlap(site, "BEFORE DELETE ON game_player", deletion, other)
    else:
        answer, deleted = overlap(site, f"AFTER INSERT ON {table}", other, deletion)
    assert (deleted.status_code, answer.status_code < 500) == (302, True)
    assert not Player.objects.filter(pk=ada.account.pk).exists()
    assert not Club.objects.exclude(members__owns=True).exists()
    assert not Racer.objects.filter(player=None, advisor=None, game=None).exists()


def enters(bob, club):
    cup = tournament_of(bob, deals=1, club=club["id"])
    return api(bob, f"tournaments/{cup['id']}/games"), "game_entrant"


def asks_to_be_told(bob, club):
    later = (timezone.now() + timedelta(days=1)).isoformat()
    cup = tournament_of(bob, deals=1, club=club["id"], starts_at=later)
    bob.account.notices.all().delete()
    return form(bob, f"/tournaments/{cup['id']}/play/", remind=""), "game_notice"


def starts_its_tournament(bob, club):
    return form(bob, "/tournaments/", club=club["id"], deals=1), "game_tournament"


def opens_its_race(bob, club):
    return form(bob, f"/clubs/{club['id']}/race/"), "game_racer"


def joins_its_race(bob, club):
    race = Race.objects.create(listed=False, club_id=club["id"])
    race.racers.create(player=Member.objects.get(club=club["id"], owns=True).player)
    return api(bob, f"races/{race.id}/join"), "game_racer"


@pytest.mark.parametrize("first", ["owner", "member"])
@pytest.mark.parametrize("measure", ["delete", "remove"])
@pytest.mark.parametrize(
    "meanwhile", [enters, asks_to_be_told, starts_its_tournament, opens_its_race, joins_its_race]
)
def test_a_club_is_deleted_or_a_member_removed_while_that_member(site, meanwhile, measure, first):
    ada, bob = site.player(), site.player()
    other, table = meanwhile(bob, club := club_of(ada, bob))
    owners = form(ada, f"/clubs/{club['id']}/members/", **{measure: bob.name})
    if first == "owner":
        moment = "BEFORE DELETE ON " + ("game_club" if measure == "delete" else "game_member")
        done, answer = overlap(site, moment, owners, other)
    else:
        answer, done = overlap(site, f"AFTER INSERT ON {table}", other, owners)
    assert (done.status_code, answer.status_code < 500) == (302, True)
    assert not Member.objects.filter(player=bob.account).exists()
    assert not Game.objects.filter(tournament__club=club["id"], outcome="").exists()
    assert not Racer.objects.filter(race__club=club["id"], player=bob.account).exists()


@pytest.mark.parametrize(
    ("path", "table"), [("/tournaments/", "game_tournament"), ("/clubs/{id}/race/", "game_race")]
)
def test_three_who_press_a_clubs_button_together_are_led_to_the_same(site, path, table):
    members = [site.player() for _ in range(3)]
    club = club_of(*members)
    presses = [form(each, path.format(**club), club=club["id"], deals=1) for each in members]
    answers = overlap(site, f"AFTER INSERT ON {table}", *presses)
    assert len({answer.headers["Location"] for answer in answers}) == 1


def test_a_tournament_is_called_off_while_it_gets_its_first_entrant(site):
    ada, bob = site.player(), site.player()
    cup = tournament_of(ada, deals=1)
    cancel = form(ada, f"/tournaments/{cup['id']}/play/", cancel="")
    entering = api(bob, f"tournaments/{cup['id']}/games")
    answers = overlap(site, "BEFORE DELETE ON game_tournament", cancel, entering)
    assert [answer.status_code for answer in answers] == [302, 404]
