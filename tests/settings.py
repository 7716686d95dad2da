"""The real settings, kept away from any real site's data."""

import os

from tests.support import stack

for name in [n for n in os.environ if n.startswith(("KINGSITE_", "DATABASE_URL", "REDIS_URL"))]:
    del os.environ[name]
# Playwright runs an event loop in the thread of the tests.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

_outside = dict(os.environ)
os.environ.update(stack.environment(), KINGSITE_DATA=str(stack.FOLDER))

from kingsite.settings import *  # noqa: E402, F403
from kingsite.settings import DATABASES  # noqa: E402

os.environ.clear()
os.environ.update(_outside, KINGSITE_DATA=str(stack.FOLDER))

if not stack.FULL:
    # A file, as in production, so that threads meet real locks.
    DATABASES["default"]["TEST"] = {"NAME": str(stack.FOLDER / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
(stack.FOLDER / "static").mkdir(exist_ok=True)
