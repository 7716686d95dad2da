"""Django's `changepassword`, but it finds a name in any spelling and lists what it revokes."""

from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from game.accounts.mail import new_password_message
from game.accounts.selectors import get_account
from game.refusals import Refusal
from kingsite.database import schema


class Command(changepassword.Command):
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> str:
        with schema.current_site():
            if not (name := options["username"]):
                raise CommandError("name the account")
            try:
                player = get_account(name)
                super().handle(*args, **options | {"username": player.username})
            except Refusal as refusal:
                raise CommandError(f"{name}: {refusal.message}") from None
        return f"{player}: {new_password_message(player)}"
