"""Puts `advise` in the command's help. Called without options, it skips Django's start-up."""

from typing import Any

from django.core.management.base import BaseCommand

from kingsite import advise


class Command(BaseCommand):
    help = advise.HELP
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        advise.main()
