"""Hashing and compressing static files, at start-up and only when one has changed."""

import gzip
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

import brotli
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import ManifestStaticFilesStorage
from django.core.management import call_command

_UNUSED = ["*.d.ts", "redoc*"]


class Storage(ManifestStaticFilesStorage):
    """Puts a `.gz` and a `.br` beside each hashed text, where ServeStatic looks for them."""

    support_js_module_import_aggregation = True

    def post_process(self, *args: Any, **options: Any) -> Iterator[Any]:
        for name, hashed, processed in super().post_process(*args, **options):
            if hashed and name.endswith((".css", ".js", ".svg")):
                text = Path(path := self.path(hashed)).read_bytes()
                Path(f"{path}.gz").write_bytes(gzip.compress(text, mtime=0))
                # Brotli would take many seconds over the libraries' files, which no player loads.
                if not name.startswith(("admin/", "ninja/")):
                    Path(f"{path}.br").write_bytes(brotli.compress(text))
            yield name, hashed, processed


def collect() -> None:
    stamp, fingerprint = Path(settings.STATIC_ROOT) / "fingerprint", _fingerprint()
    if not stamp.exists() or stamp.read_text() != fingerprint:
        stamp.parent.mkdir(exist_ok=True)
        options: dict[str, Any] = {"clear": True, "ignore_patterns": _UNUSED}
        call_command("collectstatic", interactive=False, verbosity=0, **options)
        stamp.write_text(fingerprint)


def _fingerprint() -> str:
    digest = sha256()
    found = (file for finder in finders.get_finders() for file in finder.list(_UNUSED))
    for name, path in sorted((name, storage.path(name)) for name, storage in found):
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()
