"""Hashing and compressing static files, at start-up and only when one has changed."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from servestatic.compress import Compressor
from servestatic.storage import CompressedManifestStaticFilesStorage

_UNUSED = ["*.map", "*.d.ts", "redoc*"]
_LIBRARIES = ("admin/", "ninja/")


class Storage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True
    # Source maps are not collected, so references to them stay as they are.
    patterns = (("*.css", CompressedManifestStaticFilesStorage.patterns[0][1][:2]),)

    def compress_files(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        # Brotli would take many seconds over the libraries' files, which no player loads.
        quick, thorough = Compressor(use_brotli=False, quiet=True), Compressor(quiet=True)
        for path in set(paths) & set(self.hashed_files.values()):
            if quick.should_compress(path):
                compressor = quick if path.startswith(_LIBRARIES) else thorough
                for written in compressor.compress(self.path(path)):
                    yield path, path + Path(written).suffix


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
