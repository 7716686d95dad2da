"""Uploads to a running site."""

import json
from datetime import datetime, timedelta

from django.utils import timezone

from game.offline.owners import owner_key
from game.offline.schemas import MAX_UPLOAD_SIZE
from tests.plays import message_of
from tests.support.uploads import ASTRAY, DAY_MS, WIN, record


def upload(visitor, *games, owner=None):
    answer = visitor.post("relaxed-games", {"owner": owner, "games": games})
    return answer.raise_for_status().json()["games"]


def test_spectators_get_one_state_for_an_upload_and_the_socket_goes_on_from_it(site):
    ada, begun = site.guest(), record(*ASTRAY[:2])
    upload(ada, begun)
    own, watching = (each.socket(f"games/{begun['id']}") for each in (ada, site.guest()))
    assert (watching.state()["seed"], own.state()["seal"]) == (begun["seed"], None)
    own.send(message_of(ASTRAY[2], 2))
    watching.state(3)

    stored = upload(ada, record(*WIN[:-1], game_id=begun["id"]))[0]["stored"]
    version = len(stored["actions"])
    assert watching.state(4)["version"] == own.state(4)["version"] == version
    own.send(message_of(WIN[-1], version))
    assert watching.state(version + 1)["result"]["outcome"] == "won"


def test_the_longest_game_fits_and_one_byte_over_the_limit_is_refused(site):
    ada = site.guest()
    pair = next(at for at, move in enumerate(WIN) if len(move.cells) == 2)
    steps = [*WIN[:pair], *[WIN[pair], ("undo", WIN[pair].cells)] * 1000][:2000]
    games = {"games": [record(*steps, age_ms=300 * DAY_MS)]}
    body = json.dumps(games, separators=(",", ":")).ljust(MAX_UPLOAD_SIZE)
    csrf = {"X-CSRFToken": ada.http.cookies["csrftoken"]}
    over, fits = (
        ada.http.post("/api/v1/relaxed-games", content=content, headers=csrf)
        for content in (body + " ", body)
    )
    assert (over.status_code, "64 KB" in over.json()["message"]) == (400, True)
    assert len(fits.json()["games"][0]["stored"]["actions"]) == 2000


def test_uploaded_games_are_exported_with_their_day_and_outlast_a_backup(make_site, tmp_path):
    site = make_site()
    ada = site.player()
    won, others = record(*WIN, age_ms=3 * DAY_MS), [record(WIN[0]), record(*ASTRAY)]
    owner = owner_key(ada.account)
    upload(ada, won, *others, owner=owner)

    exported = ada.http.get("/settings/games.json").json()["games"]
    first = exported[0]
    assert (first["id"], first["seed"], first["outcome"]) == (won["id"], won["seed"], "won")
    for time in (first["created_at"], first["actions"][0]["at"], first["finished_at"]):
        ago = timezone.now() - datetime.fromisoformat(time)
        assert abs(ago - timedelta(days=3)) < timedelta(minutes=10)

    backup = tmp_path / "backup.jsonl.gz"
    assert site.run("backup", backup).returncode == 0
    upload(ada, record(*WIN))
    assert site.run("restore", backup, "--force").returncode == 0
    assert "All match" in site.run("verify").stdout
    assert upload(ada, won, owner=owner)[0]["stored"]["id"] == won["id"]
    assert ada.http.get("/settings/games.json").json()["games"] == exported
