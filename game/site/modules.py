"""Which scripts a script imports, so that a page can ask for all of them at once."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django.conf import settings

_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)


@cache
def imports_of(module: str) -> tuple[str, ...]:
    """The static paths of what `module` imports, directly or not.

    A browser that finds them by itself needs a round trip for each level of imports.
    """
    found = [module]
    for path in found:
        source = Path(settings.STATICFILES_DIRS[0], path).read_text(encoding="utf-8")
        for relative in _IMPORT.findall(source):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
            if imported not in found:
                found.append(imported)
    return tuple(found[1:])
