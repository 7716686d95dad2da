"""Collects the static files at start-up, if one of them has changed since the last start."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

_UNUSED = ["*.d.ts", "redoc*"]


class Storage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True

    def compress_files(self, paths: set[str]) -> Any:
        # Compressing the libraries' files too, which no player loads, adds 20 seconds to a start.
        own = {it for it in self.hashed_files.values() if not it.startswith(("admin/", "ninja/"))}
        return super().compress_files(own)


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
