"""Django's `migrate`, after a backup. `serve`, `runserver` and `restore` migrate through it too."""

from typing import Any

from django.apps import apps
from django.core.management.commands import migrate
from django.db.models.signals import pre_migrate

from kingsite.database import automatic, schema, versions


class Command(migrate.Command):
    #: `restore` has made a backup of its own.
    stealth_options = ("is_backed_up",)

    def handle(self, *args: Any, is_backed_up: bool = False, **options: Any) -> None:
        def back_up(*, plan: list[Any], **signal: Any) -> None:
            is_needed = plan and versions.applied() and not is_backed_up
            if is_needed and (path := automatic.make(automatic.Kind.MIGRATION)):
                self.stdout.write(f"Before migrating, the site was backed up to {path}")
                self.stdout.flush()

        schema.check_encoding()
        # Of several servers that start at once, one migrates and the others wait for it.
        with schema.exclusive_lock():
            versions.refuse_newer()
            # Django sends this once it has a plan, and not for --plan or --check.
            pre_migrate.connect(back_up, sender=(sender := apps.get_app_config("game")))
            try:
                super().handle(*args, **options)
            finally:
                pre_migrate.disconnect(back_up, sender=sender)
