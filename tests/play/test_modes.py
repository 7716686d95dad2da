"""A kind of game is one object, and the rest of the code does not ask which it has."""

import re
import shutil
import sqlite3
import textwrap
from pathlib import Path

import pytest
from django.utils.module_loading import import_string

from game.features import MODES
from tests.support.site import ROOT

ASKS_WHICH = re.compile(
    r"""
    (?<!backup\.)\bkind\ (==|!=) | \bkind\ (not\ )?in\ [(\[]
    | \bkind(__in)?=(modes\.[A-Z]|(?!Text|Notice)[A-Z"\[])
    | \bmode\ (is|==|!=|in)\ (not\ )?\(?(modes\.)?(?!MODES)[A-Z]{3}
    | \b(if|not|and|or)\ (game|state|entry)\.(race|daily|day)(_id)?\b
    | \.(race|daily)(_id)?\ (is|==|!=|in|not|and)\b
    | \b(race|daily)(__isnull|=None)
    """,
    re.VERBOSE,
)


def sources_with(pattern):
    paths = [*ROOT.glob("game/**/*.py"), *ROOT.glob("kingsite/**/*.py")]
    found = (p for p in paths if "migrations" not in p.parts and re.search(pattern, p.read_text()))
    return {path.relative_to(ROOT).as_posix() for path in found}


@pytest.mark.one_stack
def test_beside_the_modes_only_these_files_ask_for_a_kind_a_race_or_a_day():
    assert sources_with(ASKS_WHICH) == {
        "game/models/games.py",
        "game/challenges/selectors.py",
        "game/daily/selectors.py",
        "game/play/visibility.py",
        "game/challenges/services.py",
        "game/play/views.py",
    }


@pytest.mark.one_stack
def test_one_file_writes_the_revision():
    writes = r"""\.revision \+?= |F\(["']revision"""
    assert sources_with(writes) == {"game/models/revisions.py"}


@pytest.mark.one_stack
@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_a_mode_names_functions_that_exist(mode):
    paths = filter(None, (mode.start, mode.after_action, mode.at_result))
    assert all(callable(import_string(path)) for path in paths)
    assert len(mode.kind) <= (8 if mode.ranked_by else 12)


@pytest.fixture
def zen_site(tmp_path, monkeypatch, make_site):
    """A site on a copy of the code, to which the example of the docs has been added."""
    for package in ("game", "kingsite"):
        shutil.copytree(ROOT / package, tmp_path / package)
    (tmp_path / "frontend").symlink_to(ROOT / "frontend")
    page = (ROOT / "docs/architecture.md").read_text()
    entry, own_file = map(textwrap.dedent, re.findall(r"```python\n(.*?) *```", page, re.DOTALL))
    modes = tmp_path / "game/modes.py"
    modes.write_text(
        re.sub(r"(?ms)^(MODES = .*? in \()", lambda m: f"{entry}{m[1]}ZEN, ", modes.read_text())
    )
    (tmp_path / "game/services/zen.py").write_text(own_file)

    monkeypatch.setattr("tests.support.site.ROOT", tmp_path)
    site = make_site()
    site.stop()
    assert "kind_is_known" in site.run("makemigrations", "game", check=True).stdout
    site.start()
    return site


def test_a_new_kind_needs_no_change_to_a_service(zen_site):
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

    # The migration has rebuilt the games' table on SQLite, which drops its triggers.
    if (file := Path(zen_site.env["KINGSITE_DATA"], "kingsite.sqlite3")).exists():
        with pytest.raises(sqlite3.IntegrityError, match="result_is_written_once"):
            sqlite3.connect(file).execute("UPDATE game_game SET time_ms = time_ms + 1")
