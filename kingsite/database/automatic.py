"""The folder of the automatic backups: how they are named, and how long they are kept."""

import re
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from zlib import crc32

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from kingsite.database import backups, identity, versions


class Kind(StrEnum):
    DAILY = "daily"
    MIGRATION = "before-migration"
    RESTORE = "before-restore"


#: How many of each kind are kept, and for how long at most.
_KEPT = {
    Kind.DAILY: (7, timedelta(days=7)),
    Kind.MIGRATION: (3, timedelta(days=30)),
    Kind.RESTORE: (3, timedelta(days=30)),
}
_LONGEST = max(age for _, age in _KEPT.values())
#: Backups before migrations that are made within this time belong to the same upgrade.
_ONE_UPGRADE = timedelta(days=1)
_TIME = "%Y-%m-%d-%H%M%SZ"
_NAME = re.compile(
    rf"(?P<kind>{'|'.join(Kind)})-(?P<time>\d{{4}}-\d\d-\d\d-\d{{6}}Z)"
    r"-(?P<site>[0-9a-f]{8})-(?P<schema>[0-9a-f]{8})\.jsonl\.gz"
)


@dataclass(frozen=True)
class Backup:
    path: Path
    kind: Kind
    made_at: datetime
    #: Tells apart the sites that share a folder, such as a site and its copy.
    site: str
    #: A checksum of the migrations that the database had.
    schema: str


def own(kind: Kind) -> list[Backup]:
    """This site's backups of one kind, the newest first."""
    site = _site()
    return [backup for backup in _all() if backup.kind == kind and backup.site == site]


def make(kind: Kind, *, spare: Path | None = None) -> Path | None:
    """Backs the site up before a step that changes it, unless backups are off.

    Making room for the backup never deletes the file `spare`.
    """
    if not settings.KINGSITE_BACKUPS:
        return None
    try:
        backups.save(path := prepare(kind, spare=spare), replace=True)
        prune(spare=spare)
    except OSError as error:
        raise CommandError(
            f"KINGSITE_BACKUPS: no backup could be made in {settings.KINGSITE_BACKUPS} "
            f"({error.strerror}), so the database was left as it is. Mend that, or name "
            "another folder"
        ) from None
    return path


def prepare(kind: Kind, *, spare: Path | None = None) -> Path:
    """Makes the folder and room in it. Returns the path for a new backup."""
    folder = _folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    _make_room(folder, spare)
    time, schema = timezone.now().astimezone(UTC), _checksum(*sorted(versions.applied()))
    return folder / f"{kind}-{time:{_TIME}}-{_site()}-{schema}.jsonl.gz"


def prune(*, spare: Path | None = None) -> None:
    """Deletes old and surplus backups. Call it only if the site has a recent one."""
    now = timezone.now()
    # This includes other sites' backups, as they may be this site's from before it moved.
    unwanted = [backup for backup in _all() if now - backup.made_at > _LONGEST]
    for kind, (most, longest) in _KEPT.items():
        kept: list[Backup] = []
        mine = own(kind)
        # Retrying an interrupted upgrade backs up half-migrated tables. The old version can restore
        # only the first backup, so that one is kept before any other.
        tries = [it for it in mine if mine[0].made_at - it.made_at <= _ONE_UPGRADE]
        first = tries[-1].schema if tries and kind is Kind.MIGRATION else None
        # A backup dated in the future by a wrong clock must not push out the newest.
        for backup in sorted(mine, key=lambda it: (it.schema != first, abs(now - it.made_at))):
            # A migration that fails at every restart must not push out the last good backup.
            is_repeat = kind is Kind.MIGRATION and backup.schema in [it.schema for it in kept]
            is_wanted = len(kept) < most and now - backup.made_at <= longest and not is_repeat
            (kept if is_wanted else unwanted).append(backup)
    for backup in unwanted:
        if backup.path.resolve() != spare:
            backup.path.unlink(missing_ok=True)


def _make_room(folder: Path, spare: Path | None) -> None:
    """Deletes the oldest daily backups from a nearly full disk, if that frees enough room."""
    dailies = own(Kind.DAILY)
    older = [backup.path for backup in dailies[1:] if backup.path.resolve() != spare]
    if not older:
        return
    needed = backups.reserve(folder) + dailies[0].path.stat().st_size * 1.2
    if shutil.disk_usage(folder).free + sum(path.stat().st_size for path in older) >= needed:
        while older and shutil.disk_usage(folder).free < needed:
            older.pop().unlink(missing_ok=True)


def _all() -> list[Backup]:
    """Lists the automatic backups. Other files in the folder are never touched."""
    found = []
    for path in _folder().glob("*.jsonl.gz"):
        if name := _NAME.fullmatch(path.name):
            made_at = datetime.strptime(name["time"], _TIME).replace(tzinfo=UTC)
            found.append(Backup(path, Kind(name["kind"]), made_at, name["site"], name["schema"]))
    return sorted(found, key=lambda backup: backup.made_at, reverse=True)


def _folder() -> Path:
    assert settings.KINGSITE_BACKUPS, "backups are off"
    return settings.KINGSITE_BACKUPS


def _site() -> str:
    """Identifies the site. Paths and URLs would not do, as all containers have the same ones."""
    if connection.vendor == "sqlite":
        # The folder's inode stays the same when the file or the container is replaced.
        file = Path(str(settings.DATABASES["default"]["NAME"]))
        return _checksum(settings.KINGSITE_URL, file, file.parent.stat().st_ino)
    return _checksum(settings.KINGSITE_URL, *identity.of_postgresql())


def _checksum(*parts: object) -> str:
    return f"{crc32(' '.join(str(part or '') for part in parts).encode(errors='replace')):08x}"
