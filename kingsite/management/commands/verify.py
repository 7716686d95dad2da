from typing import Any

from django.core.management import BaseCommand, CommandError

from game.core.hooks import faults
from game.models import Game
from kingsite.database import schema


class Command(BaseCommand):
    help = "Replays every game to check its stored state, and recounts the leaderboards."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        count = 0
        with schema.one_line_errors(), schema.snapshot():
            schema.require_current()
            games = Game.objects.count()
            for fault in faults():
                self.stdout.write(fault)
                count += 1
        if count:
            raise CommandError(f"faults: {count:,}. Games replayed: {games:,}.")
        self.stdout.write(f"Games replayed: {games:,}. All match, and so do the leaderboards.")
