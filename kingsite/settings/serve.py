"""The settings of `kingsite serve`: static files are hashed, compressed and cached for good."""

from kingsite.settings import *  # noqa: F403

STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "kingsite.static.Storage"},
}
SERVESTATIC_USE_MANIFEST = True
SERVESTATIC_USE_FINDERS = False
SERVESTATIC_AUTOREFRESH = False
SERVESTATIC_MAX_AGE = 60
