"""The site's features. Each is a folder in `game/`, whose files are found by their names.

- `mode.py` registers its kinds of game, which are subclasses of `play.mode.Mode`.
- `hooks.py` has `Hooks`, a subclass of `core.hooks.BaseHooks`.
- `urls.py` has `urlpatterns`, `api.py` a `router` for `/api/v1/`, and `sockets.py` has `routes`.
- `tags.py` has template tags, which `{% load <feature> %}` loads.
- `admin.py` registers its pages in the admin.

A feature leaves out the files that it does not need.
"""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.play.mode import Mode

#: Hooks run in this order. `pyproject.toml` says which feature may import which.
FEATURES = [
    "play",
    "accounts",
    "analysis",
    "offline",
    "leaderboards",
    "daily",
    "races",
    "tournaments",
    "parties",
    "clubs",
    "challenges",
    "puzzles",
    "watching",
    "showing",
    "moderation",
    "profiles",
    "site",
]

#: The features' modes by their kind. It is filled when Django has loaded the models.
MODES: dict[str, "Mode"] = {}


def kinds(where: Callable[["Mode"], object]) -> list[str]:
    """For queries and schemas, as in `kind__in=kinds(lambda mode: mode.listed)`."""
    return [kind for kind, mode in MODES.items() if where(mode)]


def paths(file: str) -> dict[str, str]:
    """For each feature that has this file, its dotted path. The file is not imported."""
    found = {feature: f"game.{feature}.{file}" for feature in FEATURES}
    return {feature: path for feature, path in found.items() if find_spec(path)}


def modules(file: str) -> list[ModuleType]:
    return [import_module(path) for path in paths(file).values()]
