"""Parties whose players all make the advisor's moves."""

import heapq
import json
import random
import time
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from bench.harness import players
from bench.harness.crowd import Work
from bench.harness.servers import Server
from bench.harness.wire import Client, Wire
from tests.plays import message_of

#: At a person's pace, a card takes between these seconds, and a pair the third.
_THINKING, _PAIR = (0.5, 4.0), 0.5


class Dealt(NamedTuple):
    party: str
    seats: list[players.Seat]
    #: The advisor's moves, which all players make, so that all stay in.
    actions: list[bytes]


def deal(size: int) -> Dealt:
    from django.contrib.sessions.backends.db import SessionStore

    from game.advisor.jobs import line_of
    from game.core.viewers import GUEST_SESSION_KEY, Viewer
    from game.engine.players import Strength
    from game.models.ids import new_id
    from game.parties import hosting, joining
    from game.parties.schemas import NewParty
    from game.play.seeds import CONTEST, stock_seed

    host, cookies = Viewer(guest=new_id()), []
    party = hosting.host_party(viewer=host, options=NewParty(deals=1, seconds=30))
    for number in range(size):
        session = SessionStore()
        session[GUEST_SESSION_KEY] = guest = new_id()
        session.create()
        cookies.append(f"sessionid={session.session_key}")
        joining.join_party(viewer=Viewer(guest=guest), party_id=party.id, name=f"Player-{number}")
    hosting.start(viewer=host, party_id=party.id)
    party.refresh_from_db()
    # Otherwise the server would search for another deal during the measurement.
    stock_seed(seed=party.seeds[0], stock=CONTEST)
    line = line_of(party.seeds[0], Strength.MASTER)
    games = party.seats.values_list("game", flat=True)
    return Dealt(
        party.id,
        list(map(players.Seat, games, cookies)),
        [json.dumps(message_of(move, version)).encode() for version, move in enumerate(line)],
    )


def delete(party_ids: list[str]) -> None:
    from game.models import Party

    Party.objects.filter(pk__in=party_ids).delete()


class Phone:
    """A player's two sockets, as the page opens them."""

    def __init__(self, client: Client, server: Server, dealt: Dealt, seat: players.Seat) -> None:
        headers = {"Cookie": seat.cookie}
        self.party = client.open(server.port, f"/ws/parties/{dealt.party}/?rows=3", headers)
        self.game = client.open(server.port, f"/ws/games/{seat.game}/", headers)
        self.game.on_message = self._on_message
        self.may_move = self.waits = False
        #: How many turns it has been shown.
        self.turns = 0
        #: Is told whether the move that can now be made begins a turn.
        self.on_may_move: Callable[[Phone, bool], None] = lambda phone, is_new_turn: None
        self._actions = iter(dealt.actions)

    def move(self) -> None:
        self.may_move = False
        self.game.send(next(self._actions))

    def _on_message(self, wire: Wire, message: bytes) -> None:
        if message.startswith(b'{"type":"error"'):
            raise RuntimeError(f"a move was refused: {message.decode()}")
        if message.startswith(b'{"type":"state"'):
            # The last to move may get the next card without a state that waits.
            is_new_turn = self.waits or not self.turns or b'"phase":"clearing"' not in message
            self.waits = b'"waiting":true' in message
            if self.waits or b'"legal":[]' in message:
                return
            self.may_move, self.turns = True, self.turns + is_new_turn
            self.on_may_move(self, is_new_turn)


def room_of(client: Client, server: Server, dealt: Dealt) -> list[Phone]:
    wall = client.open(server.port, f"/ws/parties/{dealt.party}/")
    phones = [Phone(client, server, dealt, seat) for seat in dealt.seats]
    client.run_until(lambda: wall.last and all(it.may_move and it.party.last for it in phones))
    return phones


def deal_several(number: int, size: int) -> list[Dealt]:
    return [deal(size) for _ in range(number)]


def thinking(phones: list[Phone], pace: Callable[[], float] = lambda: 1) -> Work:
    """Each of them moves after a while, which `pace` divides."""
    chance, order = random.Random(0), count()
    due: list[tuple[float, int, Phone]] = []

    def think(phone: Phone, is_new_turn: bool) -> None:
        seconds = chance.uniform(*_THINKING) if is_new_turn else _PAIR
        heapq.heappush(due, (time.monotonic() + seconds / pace(), next(order), phone))

    def step() -> None:
        while due and due[0][0] < time.monotonic():
            heapq.heappop(due)[2].move()

    for phone in phones:
        phone.on_may_move = think
        think(phone, True)
    return Work(200, step)
