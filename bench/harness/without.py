"""`kingsite serve` with one optimisation switched off. Its name is the first argument."""

import contextlib
import os
import sys
from collections.abc import Callable
from typing import Any
from unittest.mock import patch

import django


def _known_game() -> None:
    from game.play.actions import act

    patch("game.play.sockets.act", lambda known, **rest: act(**rest)).start()


def _built_statements() -> None:
    from django.db import transaction

    from game.models import Game, revisions

    @transaction.atomic
    def store(game: Game, action: Any, *, on: revisions.Revision) -> None:
        game.revision += 1
        names = revisions._PROGRESS + (revisions._RESULT if game.has_new_result else ())
        unchanged = Game.objects.filter(pk=game.pk, revision=on.number)
        if not unchanged.update(**{name: getattr(game, name) for name in names}):
            raise revisions.Outdated
        action.save(force_insert=True)

    patch("game.play.actions.store", store).start()


def _prepared_statement() -> None:
    from kingsite.database.postgresql.base import DatabaseWrapper

    patch.object(DatabaseWrapper, "preparing_cursor", DatabaseWrapper.cursor).start()


def _shared_commit() -> None:
    patch("game.runtime.threads._moves._batch", 1).start()


def _skipping_the_relay() -> None:
    patch("game.hub.relay.Relay.is_alone", lambda *_: False).start()


def _queue() -> None:
    patch("game.runtime.request_queue.turn", contextlib.nullcontext).start()


def _giving_way() -> None:
    patch("game.runtime.threads._LONGEST_PAUSE", 0).start()


def _ending_turns_early() -> None:
    patch("game.runtime.request_queue._end_turn").start()


SWITCHES: dict[str, Callable[[], None]] = {
    "the known game": _known_game,
    "the built statements": _built_statements,
    "the prepared statement": _prepared_statement,
    "the shared commit": _shared_commit,
    "skipping the relay": _skipping_the_relay,
    "the queue": _queue,
    "giving way": _giving_way,
    "ending turns early": _ending_turns_early,
}

if __name__ == "__main__":
    from kingsite.cli import main

    os.environ["DJANGO_SETTINGS_MODULE"] = "kingsite.settings.serve"
    django.setup()
    SWITCHES[sys.argv.pop(1)]()
    main()
