"""Records a release for the tests beside this file: its interface, and sites that it has made.

    python -m tests.releases.record 0.1.0 638d57d

It needs git and PostgreSQL, and runs the release with the packages that are installed.
"""

import argparse
import contextlib
import gzip
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.plays import NO_PAIRS, NO_PLACE, WON
from tests.releases import interface
from tests.releases.outside import HERE, TODAY, Installation, Visitor, start_race
from tests.support.programs import Postgres, wait_for

_RANKED = ("random", "seed", "fair", "daily", "race")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("version", help="names the new folder")
    parser.add_argument("commit")
    asked = parser.parse_args()
    if (HERE / asked.version).exists():
        parser.error(f"{asked.version} is recorded already")
    with tempfile.TemporaryDirectory() as name, contextlib.closing(Postgres()) as postgres:
        work = Path(name)
        code, release = work / "code", work / "release"
        code.mkdir()
        archive = subprocess.check_output(["git", "archive", asked.commit], cwd=TODAY)
        subprocess.run(["tar", "-x"], input=archive, cwd=code, check=True)

        site = Installation(code, work / "sqlite")
        _record_site(site, release / "sqlite")
        _pack(release / "sqlite/kingsite.sqlite3.gz", (site.data / "kingsite.sqlite3").read_bytes())

        url = postgres.new_database()
        _record_site(Installation(code, work / "postgres", url), release / "postgres")
        _pack(release / "postgres/dump.sql.gz", _dump(postgres, url).encode())

        _write(release / "interface.json", interface.describe(Installation(code, work / "empty")))
        shutil.copytree(release, HERE / asked.version)


def _record_site(site, folder):
    folder.mkdir(parents=True)
    with site.serving():
        _write(folder / "site.json", _play(site))
    site.run("verify")
    site.run("backup", folder / "backup.jsonl.gz")
    assert not (site.data / "kingsite.sqlite3-wal").exists()
    shutil.copy(site.data / "secret_key", folder)


def _play(site):
    """Two days on a small site. Returns what its visitors hold, and what they see at the end."""
    ada, jorg, guest = Visitor(site).sign_up("ada"), Visitor(site).sign_up("Jörg"), Visitor(site)
    token = site.run("token", "Jörg", "--label", "first bot").strip()
    bot, games, first_day = Visitor(site, token=token), [], site.now.date()

    def play(visitor, *steps, route="games", **body):
        games.append(visitor.play(visitor.post(route, **body), *steps))
        return games[-1]["id"]

    play(ada, "move", "move", kind="daily")
    site.let_pass(days=1)
    wait_for(lambda: ada.get(f"daily?day={first_day}")["seed"], what="the day to close")
    play(ada, "move", "resign", kind="daily")
    won = play(ada, *WON["steps"], seed=WON["seed"])
    play(ada, *NO_PLACE["steps"], seed=NO_PLACE["seed"])
    play(bot, *NO_PAIRS["steps"], seed=NO_PAIRS["seed"])
    play(ada, "move", "hint", "move", kind="fair")
    play(ada, "move", "move", "undo", kind="random")
    play(ada, "move", route=f"games/{won}/practice", version=10)
    play(guest, "move", "resign")
    open_game = play(jorg, *WON["steps"][:-5], seed=WON["seed"])
    guests_game = play(guest, "move")

    against_advisor = ada.post("races", advisor=3)["id"]
    site.let_pass(seconds=3)
    ada.post(f"races/{against_advisor}/leave")
    wait_for(lambda: ada.get(f"races/{against_advisor}")["status"] == "finished")
    finished, adas, jorgs = start_race(ada, jorg)
    games += [ada.play(adas, "move", "resign"), jorg.play(jorgs, "move", "move", "resign")]
    running, adas, jorgs = start_race(ada, jorg)
    games += [ada.play(adas, "move", "move"), jorg.play(jorgs, "move")]

    assert {game["kind"] for game in games} >= {*_RANKED, "practice"}
    outcomes = {game["result"]["outcome"] for game in games if game["result"]}
    assert outcomes >= {"won", "lost", "resigned", "assisted"}
    routes = [
        *(f"games/{game['id']}" for game in games),
        *(f"races/{race}" for race in (against_advisor, finished, running)),
        *(f"leaderboard?kind={kind}&bots=1" for kind in _RANKED),
        *(f"leaderboard?kind=seed&by={order}" for order in ("wins", "average", "fastest")),
        *(f"leaderboard?kind=daily&period={period}" for period in ("day", "week")),
        *(f"deals/{game['seed']}/leaderboard?bots=1" for game in (WON, NO_PLACE, NO_PAIRS)),
        *(f"daily{part}?day={first_day}" for part in ("", "/leaderboard")),
        *("daily", "daily/leaderboard", "ratings", f"games/{won}/standing"),
    ]
    return {
        "now": site.now.isoformat(),
        "sessions": {"ada": ada.session, "Jörg": jorg.session, "guest": guest.session},
        "token": token,
        "open game": open_game,
        "guest's game": guests_game,
        "running race": running,
        **{f"GET {route}": ada.get(route) for route in routes},
    }


def _dump(postgres, url):
    """Plain SQL, without the settings and psql commands that differ between versions."""
    options = ["--no-owner", "--no-privileges", "--rows-per-insert=100"]
    dump = subprocess.check_output([postgres.bin / "pg_dump", *options, url], encoding="utf-8")
    return re.sub(r"^(--|\\|SET ).*\n", "", dump, flags=re.MULTILINE)


def _pack(path, content):
    path.write_bytes(gzip.compress(content, mtime=0))


def _write(path, mapping):
    """JSON with an entry to a line."""
    lines = (json.dumps({key: mapping[key]}, ensure_ascii=False)[1:-1] for key in mapping)
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
