from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from game.accounts.selectors import get_account
from game.accounts.services import make_token
from game.models import Token
from game.models.names import tidy_name
from game.refusals import Refusal


class Command(BaseCommand):
    help = "Prints a new API token for an account. It cannot be shown again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the account's name")
        parser.add_argument("--label", default="", help="what the settings page calls the token")

    def handle(self, *args: Any, name: str, label: str, **options: Any) -> None:
        try:
            label = Token._meta.get_field("label").clean(tidy_name(label), None)
            self.stdout.write(make_token(player=get_account(name), label=label))
        except ValidationError as error:
            raise CommandError(f"--label: {error.messages[0]}") from None
        except Refusal as refusal:
            raise CommandError(f"{name}: {refusal.message}") from None
        except DatabaseError as error:
            hint = "Are KINGSITE_DATA and DATABASE_URL those of the server?"
            raise CommandError(f"The accounts cannot be read ({error}). {hint}") from None
