"""Files with secrets in them."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO


@contextlib.contextmanager
def private_file(path: Path, *, replace: bool = False) -> Iterator[IO[bytes]]:
    """Appears whole or not at all, readable by its owner only. May raise `FileExistsError`."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        if not replace:
            try:
                return os.link(draft, path)
            except OSError:
                # Or else the file system has no links, as on a memory stick.
                if path.exists():
                    raise
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
