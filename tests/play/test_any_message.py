"""Whatever is sent, it gets one answer, and a refusal changes nothing."""

import json

from hypothesis import given, settings, strategies as st

from game.models import Action, Game
from game.refusals import Code

_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=5,
)
_cells = st.integers(-1, 16)
#: Stands for the game's version at the time of sending.
CURRENT = object()
_fields = {
    "type": st.sampled_from(["place", "place", "place", "remove", "undo", "resign", "hint"]),
    "cell": _cells,
    "cells": st.lists(_cells, min_size=1, max_size=2),
    "version": st.just(CURRENT),
}
_messages = st.one_of(
    st.fixed_dictionaries(_fields),
    st.fixed_dictionaries({}, optional={name: good | _values for name, good in _fields.items()}),
    _values,
    st.binary(max_size=20),
    st.text(max_size=20).map(lambda text: '{"type":"place",' + text),
)


def stored(game_id):
    row = Game.objects.filter(pk=game_id).values().get()
    return row, Action.objects.filter(game=game_id).count()


def answer_to(socket, message):
    """The first state or refusal. A ping behind the message shows that no more is to come."""
    socket.received.clear()
    socket.send(message)
    socket.send({"type": "ping"})
    socket.next("pong")
    return next(found for found in socket.received if found["type"] in ("state", "error"))


def test_any_message_is_stored_or_refused_without_a_change(site):
    visitor, stranger = site.guest(), site.guest()
    answers = set()

    @settings(max_examples=30)
    @given(st.lists(_messages, min_size=8, max_size=20))
    def converse(messages):
        game_id = visitor.start("1")["id"]
        player, spectator = (who.socket(f"games/{game_id}") for who in (visitor, stranger))
        with player.connection, spectator.connection:
            assert player.state() == spectator.state()
            for message in messages:
                before = row, count = stored(game_id)
                if isinstance(message, dict):
                    current = {k: row["version"] for k, v in message.items() if v is CURRENT}
                    message = json.dumps(message | current)
                assert answer_to(spectator, message)["type"] == "error"
                assert stored(game_id) == before
                answer = answer_to(player, message)
                answers.add(answer.get("code", "stored"))
                if answer["type"] == "error":
                    assert answer["code"] in set(Code) - {Code.UNAVAILABLE}
                    assert stored(game_id) == before
                else:
                    assert answer["state"]["version"] == stored(game_id)[1] == count + 1
                    spectator.state(count + 1)

    converse()
    assert answers >= {"stored", "malformed", "illegal"}
