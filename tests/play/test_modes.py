"""A kind of game is one class, and a new one takes one folder and one line."""

import re
import shutil
from contextlib import nullcontext

import pytest
from django.db import IntegrityError, transaction

from game.core.hooks import faults
from game.features import MODES
from game.models import Game
from tests.support.games import account, start
from tests.support.site import ROOT


@pytest.mark.django_db
@pytest.mark.parametrize(
    "kind", ["random", "seed", "fair", "relaxed", "practice", "warmup", "challenge"]
)
def test_the_database_allows_a_kind_what_its_mode_does(kind):
    start(account())
    mode, stuck = MODES[kind], {"phase": "lost", "reason": "no_place"}
    for change, is_allowed in [
        ({"shown": True}, not mode.sealed),
        ({"rules": "easy"}, "easy" in mode.rules),
        ({"rules": "lives"}, "lives" in mode.rules),
        (stuck, kind == "relaxed"),
    ]:
        with nullcontext() if is_allowed else pytest.raises(IntegrityError), transaction.atomic():
            Game.objects.update(kind=kind, **change)
            transaction.set_rollback(True)


@pytest.mark.django_db
def test_verify_names_a_game_of_an_unknown_kind():
    game = start(account())
    Game.objects.update(kind="poker")
    assert list(faults()) == [f"game {game.id}: its kind, poker, is unknown"]


@pytest.fixture
def zen_site(tmp_path, monkeypatch, make_site):
    """A site on a copy of the code, to which the example of the docs has been added."""
    for package in ("game", "kingsite"):
        shutil.copytree(ROOT / package, tmp_path / package)
    (tmp_path / "frontend").symlink_to(ROOT / "frontend")
    page = (ROOT / "docs/architecture.md").read_text()
    (folder := tmp_path / "game/zen").mkdir()
    (folder / "__init__.py").touch()
    (folder / "mode.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    features = tmp_path / "game/features.py"
    features.write_text(features.read_text().replace('"site",', '"site", "zen",'))

    monkeypatch.setattr("tests.support.site.ROOT", tmp_path)
    return make_site()


def test_a_new_kind_takes_one_folder_and_one_line(zen_site):
    ada = zen_site.player()
    state = ada.start(kind="zen")
    assert (state["kind"], state["ranked"], state["seed"]) == ("zen", False, None)
    page = ada.http.get(f"/games/{state['id']}/").text
    assert "Zen" in page
    assert '"helpCosts": false' in page

    socket = ada.socket(f"games/{state['id']}")
    socket.state()
    for version, act in enumerate(["place", "hint", "undo", "place"]):
        socket.send({"type": act, "version": version, "cell": state["legal"][0][0]})
        assert socket.next("reaction")["reaction"] == "clap"
        assert socket.state(version + 1)["result"] is None
    assert ada.get("games").json()["games"] == []

    over = ada.post(f"games/{state['id']}/actions", {"type": "resign", "version": 4}).json()
    assert socket.next("reaction")
    assert (over["result"]["outcome"], len(over["seed"])) == ("resigned", 32)
    assert 'value="zen"' not in ada.http.get("/").text
    assert ada.get("leaderboard", kind="zen").status_code == 400
    assert "Zen" in ada.http.get(f"/players/{ada.name}/").text
    assert "All match" in zen_site.run("verify", check=True).stdout
    assert "No changes" in zen_site.run("makemigrations", "game", check=True).stdout
