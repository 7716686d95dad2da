"""Triggers for the two invariants that no constraint can state.

SQLite drops a table's triggers when a migration rebuilds that table. Such a migration must
call `install` again; a test notices if it does not.
"""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_RESULT = ("outcome", "score", "time_ms", "finished_at", "result_version")
_CHANGED = " OR ".join(f"NEW.{column} <> OLD.{column}" for column in _RESULT)
_TRIGGERS = {
    "actions_are_append_only": ("game_action", "1 = 1"),
    "result_is_written_once": ("game_game", f"OLD.outcome <> '' AND ({_CHANGED})"),
}
_POSTGRESQL_FUNCTION = """
    CREATE OR REPLACE FUNCTION game_refuse() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = TG_NAME; END $$
"""


def install(apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    remove(apps, editor)
    is_sqlite = editor.connection.vendor == "sqlite"
    if not is_sqlite:
        editor.execute(_POSTGRESQL_FUNCTION)
    for name, (table, condition) in _TRIGGERS.items():
        abort = f"BEGIN SELECT RAISE(ABORT, '{name}'); END"
        action = abort if is_sqlite else "EXECUTE FUNCTION game_refuse()"
        editor.execute(
            f"CREATE TRIGGER {name} BEFORE UPDATE ON {table} FOR EACH ROW WHEN ({condition}) {action}"
        )


def remove(apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    for name, (table, _) in _TRIGGERS.items():
        place = "" if editor.connection.vendor == "sqlite" else f" ON {table}"
        editor.execute(f"DROP TRIGGER IF EXISTS {name}{place}")


class Migration(migrations.Migration):
    dependencies = [("game", "0001_initial")]
    operations = [migrations.RunPython(install, remove)]
