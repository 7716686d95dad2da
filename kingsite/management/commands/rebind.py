from argparse import ArgumentParser
from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.core.management import BaseCommand, CommandError

from game.accounts.provider import rebind
from game.runtime.issuers import issuer_at
from kingsite.database import schema


class Command(BaseCommand):
    help = "Gives the provider at KINGSITE_OIDC_URL the accounts that it had at a former address."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("former", help="the former KINGSITE_OIDC_URL, or: unknown")

    def handle(self, *args: Any, former: str, **options: Any) -> None:
        if not (issuer := settings.KINGSITE_OIDC_ISSUER):
            raise CommandError("set KINGSITE_OIDC_URL to the provider's present address")
        with schema.current_site():
            others = SocialAccount.objects.exclude(provider=issuer)
            stored = sorted(set(others.values_list("provider", flat=True)))
            named = [each for each in stored if each == former or each == issuer_at(former)]
            if not named:
                known = ", ".join(stored) or "none"
                raise CommandError(f"{former} is no former issuer here. There are: {known}")
            moved = rebind(former=named[0], issuer=issuer)
            self.stdout.write(f"Accounts that now log in through {issuer}: {moved} more.")
            if left := others.filter(provider=named[0]).count():
                self.stdout.write(f"Left, as their owners have a login there already: {left}.")
