"""What a release's user docs show still works with today's code.

pytest itself runs the doctests in each `examples.md`.
"""

import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from django.core.management import get_commands, load_command_class

from kingsite import config
from tests.plays import WON
from tests.releases.examples import Examples, quoted
from tests.releases.outside import RELEASES
from tests.support import stack
from tests.support.programs import find, plain_environment
from tests.support.races import race_of
from tests.support.site import ROOT, Site

pytestmark = pytest.mark.one_stack("an example reads the same on either database")


@pytest.fixture
def examples(release):
    return Examples(release)


def shell(script, env, cwd=ROOT):
    """Runs the lines of an example, with today's code as `kingsite`."""
    command = f'kingsite() {{ {shlex.join(Site.command())} "$@"; }}'
    return subprocess.run(
        [find("sh", package="dash"), "-ec", f"{command}\n{script}"],
        env=plain_environment(**env, PYTHONPATH=str(ROOT), no_proxy="*"),
        cwd=cwd,
        capture_output=True,
        text=True,
    )


def replaced(text, old, new):
    """So that an example reaches the test's server, and no other."""
    assert old in text
    return text.replace(old, new)


def assert_like(shown, actual, path="answer"):
    """`actual` has each field of `shown`, with the same type. Any field may be null."""
    if shown not in (None, "…") and actual is not None:
        assert type(actual) is type(shown), path
        if isinstance(shown, dict):
            assert shown.keys() <= actual.keys(), path
            for key, value in shown.items():
                assert_like(value, actual[key], f"{path}.{key}")
        elif isinstance(shown, list):
            assert actual or not shown, path
            for index, pair in enumerate(zip(shown, actual, strict=False)):
                assert_like(*pair, f"{path}[{index}]")


def test_the_bot_plays_a_game_with_a_token_from_the_command(examples, site):
    ada = site.player()
    (command,), (bot,) = examples.blocks("kingsite token"), examples.blocks('"""Usage')
    token = shell(replaced(command, "ada", ada.name), site.env).stdout.strip()
    printed = subprocess.check_output(
        [sys.executable, "-c", bot, site.url],
        env=plain_environment(KINGSITE_TOKEN=token, no_proxy="*"),
        text=True,
    )
    outcome, score, replay = printed.split()
    state = ada.get(replay.removeprefix(f"{site.url}/").rstrip("/")).json()
    assert (state["player"], state["bot"]) == (ada.name, True)
    assert (state["result"]["outcome"], state["score"]) == (outcome, int(score))


def test_the_advisor_answers_in_a_pipe(examples, site):
    find("curl", package="curl")
    (block,) = examples.blocks("$ curl")
    address = f"{site.url}/api/v1/games/{site.player().start('1')['id']}"
    lines = replaced(block, "http://127.0.0.1:8000/api/v1/games/GAME_ID", address).splitlines()
    for command, answer in zip(lines[::2], lines[1::2], strict=True):
        assert json.loads(shell(command.removeprefix("$ "), {}).stdout) == json.loads(answer)


#: These take long, so one that several releases show alike is run once.
_BACKUPS = {block for folder in RELEASES for block in Examples(folder).blocks("kingsite backup")}


@pytest.mark.server
@pytest.mark.parametrize(
    "script",
    sorted(block for block in _BACKUPS if "kingsite restore" in block),
    ids=lambda script: script.split()[2],
)
def test_a_backup_is_restored_and_verified(script, tmp_path):
    shutil.copy(stack.prepared_sqlite(), tmp_path)
    if "DATABASE_URL" in script:
        script = replaced(script, "postgres:///kingsite", stack.postgres().new_database())
    run = shell(script, {"KINGSITE_DATA": str(tmp_path)}, cwd=tmp_path)
    assert (run.returncode, run.stderr) == (0, "")
    assert "All match" in run.stdout


def test_a_state_has_what_was_shown_and_the_actions_are_taken(examples, site):
    ada = site.player()
    state = ada.play(ada.start("1"), WON["steps"][:1])
    shown = json.loads(*examples.blocks('{"id": "hT3'))
    assert_like(shown, state)
    for field in shown.keys() - {"id", "player", "board", "legal"}:
        assert state[field] == shown[field], field

    (lines,) = examples.blocks('{"type": "place"')
    place, remove, undo = map(json.loads, lines.splitlines())
    socket = ada.socket(f"games/{state['id']}")
    socket.send(place | {"version": 1})
    assert socket.state(2)["last"] == {"type": "place", "cells": [place["cell"]]}
    socket.send(undo | {"version": 2})
    before, state = state, socket.state(3)
    assert state["board"] == before["board"]
    state = ada.play(state, WON["steps"][1:16])
    socket.send(remove | {"cells": (cells := state["legal"][0]), "version": state["version"]})
    assert socket.state(state["version"] + 1)["last"] == {"type": "remove", "cells": cells}


def test_the_game_socket_sends_each_message(examples, site):
    ada = site.player()
    state = ada.play(ada.start("1"), WON["steps"][:1])
    socket = site.guest().socket(f"games/{state['id']}")
    rows = examples.rows(r'\{"type"')
    texts = (quoted(row[0])[0].replace("{…}", "{}").replace(", …", "") for row in rows)
    shown = {message["type"]: message for message in map(json.loads, texts)}

    def arrives(kind):
        earlier = (message for message in socket.received if message["type"] == kind)
        assert_like(shown.pop(kind), next(earlier, None) or socket.next(kind))

    for message in ({"type": "ping"}, shown["reaction"], {"type": "undo", "version": 1}):
        socket.send(message)
    for kind in shown.keys() - {"next"}:
        arrives(kind)
    ada.start("2")
    arrives("next")


def test_a_race_and_the_lobby_have_what_was_shown(examples, site):
    ada = site.player()
    race, *_ = race_of(ada, site.player())
    shown = json.loads(*examples.blocks('{"id": "…", "status"'))
    assert_like(shown, race)
    assert_like(shown, ada.socket(f"races/{race['id']}").next("race")["race"])

    ada.play(ada.start("1"), WON["steps"][:1])
    for kind in ("games", "results"):
        message = ada.socket("lobby").next(kind, lambda message: message.get("total") != 0)
        assert_like(json.loads(*examples.blocks(f'{{"type": "{kind}"')), message)

    for address, _ in examples.rows("/"):
        assert ada.http.get(quoted(address)[0].replace("<name>", ada.name)).status_code == 200


def test_each_command_takes_its_options(examples):
    for usage in (usage for row in examples.rows("[a-z]") for usage in quoted(row[0])):
        name, *arguments = re.sub(r"\b[A-Z]\b", "1", re.sub(r"[][]", "", usage)).split()
        parser = load_command_class(get_commands()[name], name).create_parser("kingsite", name)
        assert parser.parse_known_args(arguments)[1] == [], usage


#: For the variables whose rows show no value. These are only read, never connected to.
_VALUES = {
    "DATABASE_URL": "postgres:///kingsite",
    "KINGSITE_URL": "https://kings.example.org",
    "KINGSITE_SECRET_KEY": "k" * 50,
    "KINGSITE_METRICS": "9100",
    "KINGSITE_NAME": "Kings",
    "KINGSITE_SIGNUP": "closed",
    "KINGSITE_PRIVATE": "on",
    "KINGSITE_OIDC_URL": "https://login.example.org",
    "KINGSITE_OIDC_CLIENT_ID": "kings",
    "KINGSITE_OIDC_SECRET": "secret",
    "KINGSITE_OIDC_NAME": "School",
    "KINGSITE_RATE_LIMITS": "off",
    "KINGSITE_DEBUG": "on",
}


def test_each_variable_changes_the_settings(examples, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    values, env = _VALUES | {"KINGSITE_DATA": str(tmp_path / "data")}, {}
    for names, _default, meaning in examples.rows("[A-Z]+_"):
        shown = re.search(r"as in `(.+?)`", meaning)
        env |= {name: values.get(name) or shown[1] for name in quoted(names)}

    def settings(env):
        try:
            return config.read(env)
        except config.BadSetting:
            return None

    with_all = settings(env)
    assert with_all
    for name in env:
        assert settings(env | {name: ""}) != with_all, name
