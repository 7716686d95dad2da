from importlib import import_module
from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import post_migrate

from game import features

#: The newest migration that has changed the triggers.
_TRIGGERS = "0019_lives"


class GameConfig(AppConfig):
    name = "game"
    verbose_name = "Kingsite"

    def ready(self) -> None:
        import_module("game.play.solo_modes")
        features.modules("mode")
        features.modules("admin")
        import_module("game.accounts.signals")
        post_migrate.connect(_restore_triggers, sender=self)


def _restore_triggers(*, using: str, plan: Any = None, **signal: Any) -> None:
    """SQLite drops a table's triggers whenever a migration rebuilds that table."""
    database = connections[using]
    if plan and ("game", _TRIGGERS) in MigrationRecorder(database).applied_migrations():
        with database.schema_editor() as editor:
            import_module(f"game.migrations.{_TRIGGERS}").install(None, editor)
