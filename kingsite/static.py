"""Collects the static files at start-up, if one of them has changed since the last start."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from servestatic.compress import Compressor
from servestatic.storage import CompressedManifestStaticFilesStorage

_UNUSED = ["*.d.ts", "redoc*"]


class Storage(CompressedManifestStaticFilesStorage):
    """Without this override, a first start takes 23 seconds of CPU time in place of 3."""

    support_js_module_import_aggregation = True
    #: A longer chain of imports can take more passes. They end as soon as no hash changes.
    max_post_process_passes = 15

    def compress_files(self, paths: set[str]) -> Any:
        # Brotli would add many seconds to a start for the libraries' files, which no player loads.
        hashed = set(self.hashed_files.values())
        libraries = {name for name in hashed if name.startswith(("admin/", "ninja/"))}
        for name in libraries:
            Compressor(use_brotli=False, use_zstd=False, quiet=True).compress(self.path(name))
        return super().compress_files(hashed - libraries)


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
