"""The files with which hosts run the site: Compose's and systemd's."""

import re
import shutil
import subprocess
import sys

import pytest
import yaml

from game.models import Player
from game.web.viewers import origin_of
from kingsite import config
from tests.support.programs import find, plain_environment
from tests.support.site import ROOT

pytestmark = pytest.mark.one_stack("it is about files")


def composed(folder, **env):
    """The environment that Compose gives the site."""
    program = find("docker-compose", package="docker-compose")
    # A copy, away from any .env of the checkout.
    command = [program, "--file", shutil.copy(ROOT / "compose.yaml", folder), "config"]
    env = plain_environment(POSTGRES_PASSWORD="pw", **env)
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
    return yaml.safe_load(done.stdout)["services"]["kingsite"]["environment"]


def test_compose_passes_on_every_setting(tmp_path):
    given = {name: f"the value of {name}" for name in config.NAMES}
    given["KINGSITE_PUBLISHED_AT"] = "127.0.0.1:8080"
    passed = composed(tmp_path, **given, PUBLISH="127.0.0.1:8080")
    # A path on the host would mean nothing in the container, whose data are in a volume.
    assert [name for name in given if passed.get(name) != given[name]] == ["KINGSITE_DATA"]


def test_one_setting_makes_a_site_under_compose_private(tmp_path):
    found = config.read(
        composed(tmp_path, KINGSITE_PRIVATE="on") | {"KINGSITE_DATA": str(tmp_path)}
    )
    assert (found.admission.private, found.admission.signup) == (True, "invite")
    assert (found.published, found.trusted_proxies) == ("http://127.0.0.1:8000", [])


def test_the_unit_passes_systemds_own_check(tmp_path):
    unit = (ROOT / "deploy/kingsite.service").read_text()
    (file := tmp_path / "kingsite.service").write_text(
        unit.replace("/opt/kingsite/bin/kingsite", sys.executable)
    )
    command = [find("systemd-analyze", package="systemd"), "verify", file]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert (checked.returncode, "kingsite.service" in checked.stderr) == (0, False), checked.stderr


def test_the_manual_makes_a_second_unit_that_starts_and_stops_with_the_first(tmp_path):
    unit = (ROOT / "deploy/kingsite.service").read_text()
    (tmp_path / "kingsite.service").write_text(
        unit.replace("/opt/kingsite/bin/kingsite", sys.executable)
    )
    (sed,) = re.findall(r"^sed -e .*\\\n.*", (ROOT / "docs/hosting.md").read_text(), re.MULTILINE)
    check = find("systemd-analyze", package="systemd")
    subprocess.run(sed, shell=True, cwd=tmp_path, check=True)
    checked = subprocess.run([check, "verify", live := tmp_path / "kingsite-live.service"])
    assert checked.returncode == 0
    assert set(live.read_text().splitlines()) - set(unit.splitlines()) == {
        f"ExecStart={sys.executable} serve --port 8001 --workers ${{WORKERS}}",
        "EnvironmentFile=/etc/kingsite-live.env",
        "PartOf=kingsite.service",
        "WantedBy=kingsite.service",
    }


def test_links_from_a_container_follow_only_an_admins_browser(settings, rf):
    settings.KINGSITE_PUBLISHED_AT = "http://127.0.0.1:8080"
    request = rf.get("/", headers={"Host": "192.168.1.5:8080"})
    request.user = Player()
    assert origin_of(request) == "http://127.0.0.1:8080"
    request.user.is_staff = True
    assert origin_of(request) == "http://192.168.1.5:8080"


@pytest.mark.parametrize(
    ("meta", "status"),
    [
        ({}, 200),
        ({"REMOTE_ADDR": "192.168.1.9"}, 400),
        ({"HTTP_X_FORWARDED_FOR": "192.0.2.1"}, 400),
        ({"HTTP_HOST": "kings.example.org"}, 400),
    ],
)
def test_a_site_with_debug_pages_answers_only_this_machine(settings, db, client, meta, status):
    settings.DEBUG = True
    answer = client.get("/healthz", **{"HTTP_HOST": "localhost:8000", **meta})
    assert (answer.status_code, b"KINGSITE_DEBUG=on" in answer.content) == (status, status == 400)
