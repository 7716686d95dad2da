"""What a release has stored is the same site with today's code."""

import gzip
import shutil
from datetime import datetime

import psycopg
import pytest
from oidc_provider_mock import run_server_in_thread

from tests.plays import WON
from tests.releases.changes import corrected, unsealed
from tests.releases.outside import Visitor, read
from tests.support.programs import free_port

pytestmark = [pytest.mark.server, pytest.mark.one_stack("it starts both databases itself")]


def data_folder(recorded, install):
    site = install("sqlite")
    database = gzip.decompress((recorded / "kingsite.sqlite3.gz").read_bytes())
    (site.data / "kingsite.sqlite3").write_bytes(database)
    shutil.copy(recorded / "secret_key", site.data)
    return site


def dump(recorded, install):
    site = install("postgres")
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        database.execute(gzip.decompress((recorded / "dump.sql.gz").read_bytes()))
    shutil.copy(recorded / "secret_key", site.data)
    return site


def backup(recorded, install):
    site = install("sqlite", migrated=True)
    site.run("restore", recorded / "backup.jsonl.gz")
    return site


@pytest.fixture(scope="module")
def provider():
    with run_server_in_thread(port=free_port()) as server:
        yield server


def cut_to(old, new):
    """`new`, without the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in new if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


def holds(new, old):
    """Whether `new` has all that `old` had. A list may be in another order."""
    if isinstance(old, list):
        return len(new) == len(old) and all(any(holds(it, row) for it in new) for row in old)
    return cut_to(old, new) == old


@pytest.mark.parametrize(
    ("database", "kept_as"), [("sqlite", data_folder), ("postgres", dump), ("postgres", backup)]
)
def test_a_released_site_goes_on(release, database, kept_as, install, provider):
    site, then = kept_as(release / database, install), read(release / database / "site.json")
    site.use_provider(provider)
    site.set_clock(datetime.fromisoformat(then["now"]))
    with site.serving():
        ada, jorg, guest = (Visitor(site, session=key) for key in then["sessions"].values())
        for key, answer in then.items():
            if key.startswith("GET "):
                expected = corrected(route := key.removeprefix("GET "), answer)
                assert cut_to(expected, ada.get(route)) == expected, key
        download = ada.http.get("/settings/games.json").json()
        for part, stored in then.get("ada's download", {}).items():
            assert holds(download[part], unsealed(stored)), part
        for subject, name in then.get("provider's accounts", {}).items():
            (pupil := Visitor(site)).log_in_at_provider(subject)
            assert pupil.post("games")["player"] == name
        if tournament := then.get("running tournament"):
            jorg.play(jorg.post(f"tournaments/{tournament}/games"), "move", "resign")
            cup = jorg.get(f"tournaments/{tournament}")
            assert (cup["me"]["played"], cup["rules"], set(cup["me"]["lives"])) == (
                1,
                "classic",
                {None},
            )

        won = jorg.play(jorg.get(f"games/{then['open game']}"), *WON["steps"][-5:])
        assert won["result"]["outcome"] == "won"
        assert jorg.get(f"deals/{WON['seed']}/leaderboard")["me"]["game"] == won["id"]
        assert guest.play(guest.get("games/" + then["guest's game"]), "move")["version"] == 2

        race = f"races/{then['running race']}"
        for visitor, racer in zip((ada, jorg), ada.get(race)["racers"], strict=True):
            visitor.play(visitor.get(f"games/{racer['game']}"), "move", "resign")
        assert (ada.get(race)["status"], ada.get(race)["rules"]) == ("finished", "classic")
        assert (ada.get("daily")["rules"], ada.post("races")["rules"]) == ("classic", "lives")
        assert ada.get("ratings")["me"]["races"] == then["GET ratings"]["me"]["races"] + 1

        assert Visitor(site, token=then["token"]).post("games")["player"] == "Jörg"
        assert Visitor(site).log_in("ada").post("games")["player"] == "ada"
        assert Visitor(site).sign_up("newcomer").post("games")["player"] == "newcomer"
    assert "All match" in site.run("verify")
