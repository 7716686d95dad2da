"""`kingsite backup`, `restore` and `verify`."""

import contextlib
import gzip
import stat
import threading
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission

from game.models import Game, SiteOptions, Standing
from game.models.games import TO_ANALYSE
from kingsite.models import Mail
from tests.plays import NO_PLACE, WON
from tests.support import stack
from tests.support.groups import club_of, enter, fill_in_deals, tournament_of
from tests.support.parties import do, game_of, play_turn, running_party
from tests.support.programs import wait_for
from tests.support.races import race_of
from tests.support.site import Site

#: Filled in by the server in its own time, or moved on as it gives back the time since the backup.
_CHANGING = (
    "game.FairSeed",
    "changed_at",
    "game.Heartbeat",
    "kingsite.DailyBackup",
    "deadline",
    "revision",
)


@pytest.fixture(scope="module")
def _source():
    with contextlib.closing(Site()) as site:
        yield site


@pytest.fixture
def source(_source, borrow_site):
    return borrow_site(_source)


def contents(site):
    with site.database():
        wait_for(lambda: not Game.objects.filter(TO_ANALYSE).exists(), what="the reviews")
        return {
            model._meta.label: [
                {name: value for name, value in row.items() if name not in _CHANGING}
                for row in model._base_manager.order_by("pk").values()
            ]
            for model in apps.get_models(include_auto_created=True)
            if model._meta.label not in _CHANGING
        }


def refusal(finished):
    assert finished.returncode == 1
    (line,) = finished.stderr.splitlines()
    return line


@pytest.mark.parametrize("target", ["sqlite", "postgres"])
def test_a_site_moves_to_either_database_whole(source, make_site, kingsite, tmp_path, target):
    env = {"DATABASE_URL": stack.postgres().new_database() if target == "postgres" else ""}
    ada, rival, guest = source.player(f"Jörg-{target}"), source.player(), source.guest()
    with source.database():
        ada.account.user_permissions.add(Permission.objects.first())
        Mail.objects.create(account=ada.account, to=["ada@example.org"], message="encrypted")
        for racer, state in zip((ada, rival), race_of(ada, rival)[1:], strict=True):
            racer.post(f"games/{state['id']}/actions", {"type": "resign", "version": 0})
    ada.play(ada.start(NO_PLACE["seed"]), NO_PLACE["steps"])
    enter(rival, tournament_of(ada, minutes=3000, club=club_of(ada, rival)["id"]))
    ada.post(f"players/{rival.name}/follow")
    unfinished = guest.play(guest.start(WON["seed"]), WON["steps"][:20])
    party = running_party(ada, ada, phone := source.guest())
    play_turn(ada, party), play_turn(phone, party), play_turn(ada, party)
    do(ada, party, "pause")
    with source.database():
        SiteOptions.objects.update_or_create(defaults={"party_guests": True})
        fill_in_deals()
    file = tmp_path / "site.gz"
    assert source.run("backup", file).returncode == 0
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    restored = kingsite("restore", file, **env)
    assert (restored.returncode, restored.stderr) == (0, "")
    (tmp_path / "data/static").symlink_to(stack.FOLDER / "static")
    moved = make_site(KINGSITE_DATA=str(tmp_path / "data"), **env)
    assert contents(moved) == contents(source)

    # Cookies still work, as the key came along, and new rows get ids that are free.
    ada.http.base_url = guest.http.base_url = phone.http.base_url = moved.url
    assert ada.get(f"deals/{NO_PLACE['seed']}/leaderboard").json()["me"]["player"] == ada.name
    assert guest.play(unfinished, WON["steps"][20:25])["version"] == 25
    assert game_of(ada, party)["waiting"]
    play_turn(phone, party)
    assert do(ada, party, "resume")["turn"] == 3
    moved.player()
    assert "All match" in moved.run("verify").stdout


def test_backup_and_restore_work_while_people_play(source, tmp_path):
    file, done = tmp_path / "site.gz", threading.Event()
    visitor, statuses = source.guest(), set()
    game = visitor.start(WON["seed"])["id"]
    spectator = source.guest().socket(f"games/{game}")

    def move():
        version = visitor.get(f"games/{game}").json().get("version", 0)
        action = {"type": "undo"} if version % 2 else {"type": "place", "cell": 5}
        return visitor.post(f"games/{game}/actions", action | {"version": version})

    def keep_moving():
        while not done.wait(0.05):
            statuses.add(move().status_code)

    (mover := threading.Thread(target=keep_moving)).start()
    try:
        spectator.state(2)
        assert source.run("backup", file).returncode == 0
        assert statuses == {200}
        assert "--force" in refusal(source.run("restore", file))
        late = source.guest().start()["id"]
        restored = source.run("restore", file, "--force")
    finally:
        done.set()
        mover.join()
    assert (restored.returncode, restored.stderr) == (0, "")
    assert statuses <= {200, 409, 503}
    assert visitor.get(f"games/{late}").status_code == 404
    assert spectator.close_code() == 4409
    again = source.guest().socket(f"games/{game}")
    moved = move().json()
    assert again.state(moved["version"])["version"] == moved["version"]
    assert source.run("verify").returncode == 0


def test_nothing_is_overwritten_by_accident_or_by_a_damaged_backup(source, tmp_path):
    source.player().start()
    file = tmp_path / "site.gz"
    file.write_text("precious")
    assert "--force" in refusal(source.run("backup", file))
    assert file.read_text() == "precious"
    assert "not a Kingsite backup" in refusal(source.run("restore", file, "--force"))
    key = Path(source.env["KINGSITE_DATA"]) / "secret_key"
    assert "another file" in refusal(source.run("backup", key, "--force"))
    assert source.run("backup", file, "--force").returncode == 0
    assert list(tmp_path.iterdir()) == [file]

    before, text = contents(source), gzip.decompress(file.read_bytes())
    for damaged, named in [
        (file.read_bytes()[:-20], "damaged"),
        (gzip.compress(text[: text.rindex(b'{"model"')]), "damaged"),
        (gzip.compress(text.replace(b"game.0001", b"game.9001")), "newer version"),
        (gzip.compress(text.replace(b"backup 1", b"backup 2")), "newer version"),
    ]:
        file.write_bytes(damaged)
        assert named in refusal(source.run("restore", file, "--force"))
    assert contents(source) == before


def test_an_admin_for_no_site_is_refused_in_one_line(kingsite):
    assert "no site" in refusal(kingsite("createsuperuser"))


def test_a_backup_of_no_site_fails(kingsite, tmp_path):
    assert "no site" in refusal(kingsite("backup", tmp_path / "site.gz"))
    assert not (tmp_path / "site.gz").exists()


def test_verify_fails_and_names_what_is_wrong(source):
    visitor = source.player()
    game = visitor.play(visitor.start(NO_PLACE["seed"]), NO_PLACE["steps"])["id"]
    with source.database():
        Game.objects.filter(pk=game).update(seen=52)
        Standing.objects.filter(player=visitor.account).update(games=9)
        verified = source.run("verify")
        visitor.account.delete()
    assert "faults: 2" in refusal(verified)
    assert game in verified.stdout
    assert visitor.name in verified.stdout
