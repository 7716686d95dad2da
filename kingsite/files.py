"""Writes files that hold secrets, and removes what a killed process leaves behind."""

import contextlib
import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

_DRAFT = ".kingsite-draft-"
_SCRATCH = "scratch-"
#: What `tempfile` adds to a prefix.
_RANDOM = "[a-z0-9_]" * 8


@contextlib.contextmanager
def private_file(path: Path, *, replace: bool = False) -> Iterator[IO[bytes]]:
    """The file appears whole or not at all, for its owner only. May raise `FileExistsError`."""
    with _locked(path.parent, fcntl.LOCK_SH) as folder:
        descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=_DRAFT)
        draft = Path(name)
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                os.fsync(descriptor)
            if replace or not _link(draft, path):
                draft.replace(path)
            # Sync the folder, so that the name survives a power cut. Some network drives cannot.
            with contextlib.suppress(OSError):
                os.fsync(folder)
        finally:
            draft.unlink(missing_ok=True)


@contextlib.contextmanager
def scratch_folder(parent: Path) -> Iterator[str]:
    """An empty folder that only its owner can read, and that is removed afterwards."""
    with (
        _locked(parent, fcntl.LOCK_SH),
        tempfile.TemporaryDirectory(dir=parent, prefix=_SCRATCH) as folder,
    ):
        yield folder


def remove_leftovers(folder: Path, *, scratch: bool = False) -> None:
    """Removes the drafts of killed processes, and with `scratch` their scratch folders too.

    It does nothing while a running process is using either kind in `folder`.
    """
    with contextlib.suppress(OSError), _locked(folder, fcntl.LOCK_EX | fcntl.LOCK_NB):
        for draft in folder.glob(_DRAFT + _RANDOM):
            draft.unlink()
        for leftover in folder.glob(_SCRATCH + _RANDOM) if scratch else []:
            shutil.rmtree(leftover)


@contextlib.contextmanager
def _locked(folder: Path, how: int) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, how)
        yield descriptor
    finally:
        os.close(descriptor)


def _link(draft: Path, path: Path) -> bool:
    """False if the file system has no links, as on a memory stick."""
    try:
        os.link(draft, path)
    except OSError:
        if path.exists():
            raise
        return False
    return True
