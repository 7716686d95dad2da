from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from game.accounts.adapter import reset_path
from game.accounts.selectors import get_account
from game.refusals import Refusal
from game.runtime.hosting import site_origin
from kingsite.database import schema


class Command(BaseCommand):
    help = "Prints a link that sets a new password for an account: once, and within three days."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the account's name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        with schema.current_site():
            try:
                path = reset_path(get_account(name))
            except Refusal as refusal:
                raise CommandError(f"{name}: {refusal.message}") from None
        self.stdout.write(site_origin() + path)
