"""Records a release for the tests beside this file: its docs' examples, and sites it has made.

    python -m tests.releases.record 0.1.0-bf9c983 bf9c983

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

from tests.releases import examples, two_days
from tests.releases.outside import HERE, TODAY, Installation
from tests.support.programs import Postgres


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

        (release / "examples.md").write_text(examples.copy_from(code / "docs"), encoding="utf-8")
        shutil.copytree(release, HERE / asked.version)


def _record_site(site, folder):
    folder.mkdir(parents=True)
    _write(folder / "site.json", two_days.play(site))
    site.run("verify")
    site.run("backup", folder / "backup.jsonl.gz")
    assert not (site.data / "kingsite.sqlite3-wal").exists()
    shutil.copy(site.data / "secret_key", folder)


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
