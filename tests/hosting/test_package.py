"""What is declared, what is pinned, and what a wheel holds."""

import re
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.support.site import ROOT, Site

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def pins(file):
    return set(re.findall(r"^[\w.-]+==.+", (ROOT / file).read_text(), re.MULTILINE))


@pytest.mark.parametrize(
    ("file", "declared"),
    [
        ("requirements.txt", PROJECT["dependencies"]),
        ("requirements-dev.txt", PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]),
    ],
)
@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_what_is_declared_is_pinned(file, declared, system):
    def needed(lines):
        machine = {"sys_platform": system, "platform_machine": "x86_64"}
        return [r for r in map(Requirement, lines) if not r.marker or r.marker.evaluate(machine)]

    pinned = {pin.name: str(pin.specifier).removeprefix("==") for pin in needed(pins(file))}
    for wanted in needed(declared):
        assert wanted.specifier.contains(pinned[wanted.name]), "run `make requirements`"


def test_the_tests_run_on_the_versions_that_are_served():
    assert pins("requirements.txt") <= pins("requirements-dev.txt")


def test_an_installed_wheel_serves_everything_without_the_checkout(
    make_site, tmp_path, monkeypatch
):
    def run(*arguments):
        subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, check=True)

    run("build", "--no-isolation", "--outdir", tmp_path)
    installed = tmp_path / "installed"
    offline = ("--quiet", "--no-index", "--no-deps", "--no-compile")
    run("pip", "install", *offline, "--target", installed, *tmp_path.glob("*.whl"))

    monkeypatch.setattr("tests.support.site.ROOT", tmp_path)
    script = [sys.executable, installed / "bin/kingsite"]
    monkeypatch.setattr(Site, "command", staticmethod(lambda *arguments: [*script, *arguments]))
    # With nothing on PATH there is no gettext.
    site = make_site(KINGSITE_DATA=str(tmp_path / "data"), PYTHONPATH=str(installed), PATH="")

    visitor = site.guest(**{"Accept-Language": "de"})
    game = visitor.start("1")["id"]
    page = visitor.http.get(f"/games/{game}/").text
    assert "Bestenliste" in page
    files = {path: visitor.http.get(path) for path in re.findall(r'"(/\S+\.(?:css|js|svg))"', page)}
    assert {path.rpartition(".")[2] for path in files} == {"css", "js", "svg"}
    assert {response.status_code for response in files.values()} == {200}
    assert any("Dame" in files[path].text for path in files if path.startswith("/language/"))
    assert visitor.post(f"games/{game}/actions", {"type": "hint", "version": 0}).json()["hint"]
