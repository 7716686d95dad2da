"""Django's `createsuperuser`, with a clear error if there is no site yet."""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from kingsite.database import schema


class Command(createsuperuser.Command):
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> Any:
        schema.require_current()
        return super().handle(*args, **options)
