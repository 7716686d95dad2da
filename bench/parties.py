"""Parties: how soon 100 players get the next card, and what ten parties do to others' moves."""

import contextlib
import heapq
import json
import random
import time
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from bench.harness import players, report
from bench.harness.servers import Server, kingsite
from bench.harness.wire import Client, Wire
from tests.plays import message_of

_SIZES = (25, 50, 100)
_TURNS = 50
#: In the one big party, the moves of a turn are spread over this many seconds.
_QUICK_TURN = 0.6
#: In the ten parties, a player takes between these seconds for a card, and the third for a pair.
_THINKING, _PAIR = (0.5, 4.0), 0.5
_SOLO_PACE = 0.05
_SECONDS = 60


class _Dealt(NamedTuple):
    party: str
    seats: list[players.Seat]
    #: The advisor's moves, which all players make, so that all stay in.
    actions: list[bytes]


def _deal(size: int) -> _Dealt:
    from django.contrib.sessions.backends.db import SessionStore

    from game.advisor.jobs import line_of
    from game.core.viewers import GUEST_SESSION_KEY, Viewer
    from game.engine.players import Strength
    from game.models.ids import new_id
    from game.parties import hosting, joining
    from game.parties.schemas import NewParty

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
    line = line_of(party.seeds[0], Strength.MASTER)
    games = party.seats.values_list("game", flat=True)
    return _Dealt(
        party.id,
        list(map(players.Seat, games, cookies)),
        [json.dumps(message_of(move, version)).encode() for version, move in enumerate(line)],
    )


def _delete(party_ids: list[str]) -> None:
    from game.models import Party

    Party.objects.filter(pk__in=party_ids).delete()


class _Phone:
    """A player's two sockets, as the page opens them."""

    def __init__(self, client: Client, server: Server, dealt: _Dealt, seat: players.Seat) -> None:
        headers = {"Cookie": seat.cookie}
        self.party = client.open(server.port, f"/ws/parties/{dealt.party}/?rows=3", headers)
        self.game = client.open(server.port, f"/ws/games/{seat.game}/", headers)
        self.game.on_message = self._on_message
        self.may_move = self.waits = False
        #: How many turns it has been shown.
        self.turns = 0
        #: Is told whether the move that can now be made begins a turn.
        self.on_may_move: Callable[[_Phone, bool], None] = lambda phone, is_new_turn: None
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


def _room(client: Client, server: Server, dealt: _Dealt) -> list[_Phone]:
    wall = client.open(server.port, f"/ws/parties/{dealt.party}/")
    phones = [_Phone(client, server, dealt, seat) for seat in dealt.seats]
    client.run_until(lambda: wall.last and all(it.may_move and it.party.last for it in phones))
    return phones


def _solo_p95(
    client: Client, mover: players.Mover, wait: Callable[[float], None], seconds: int
) -> float:
    mover.waits.clear()
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        wait(_SOLO_PACE)
        if mover.is_ready:
            mover.move()
    client.run_until(lambda: mover.is_ready)
    return report.percentile(mover.waits, 95) * 1e3


def _one_party(server: Server, size: int) -> tuple[float, float, float]:
    """The p95 from a card's last move until all have the next, and a player's cost for a card."""
    dealt, cpu, sent = server.call(_deal, size), 0.0, 0
    waits: list[float] = []
    with contextlib.closing(Client()) as client:
        *others, last = phones = _room(client, server, dealt)

        def received() -> int:
            return sum(phone.party.received + phone.game.received for phone in phones)

        for action in dealt.actions:
            if len(waits) == _TURNS:
                break
            is_card = b'"place"' in action
            cpu_before, sent_before = server.cpu_seconds(), received()
            for phone in others:
                phone.move()
                client.run_for(is_card * _QUICK_TURN / len(others))
            client.run_until(lambda: all(phone.waits or phone.may_move for phone in others))
            began = time.perf_counter()
            last.move()
            client.run_until(lambda: all(phone.may_move for phone in phones))
            if is_card:
                waits.append(time.perf_counter() - began)
                cpu, sent = cpu + server.cpu_seconds() - cpu_before, sent + received() - sent_before
    server.call(_delete, [dealt.party])
    turns = size * len(waits)
    return report.percentile(waits, 95) * 1e3, cpu * 1e3 / turns, sent / turns


def _beside_ten_parties(client: Client, server: Server, mover: players.Mover) -> tuple[float, int]:
    """The p95 of a solo move, and how many turns the parties have played meanwhile."""
    chance, order = random.Random(0), count()
    due: list[tuple[float, int, _Phone]] = []

    def think(phone: _Phone, is_new_turn: bool) -> None:
        seconds = chance.uniform(*_THINKING) if is_new_turn else _PAIR
        heapq.heappush(due, (time.monotonic() + seconds, next(order), phone))

    def play_for(seconds: float) -> None:
        end = time.monotonic() + seconds
        while due and due[0][0] < end:
            client.run_for(due[0][0] - time.monotonic())
            heapq.heappop(due)[2].move()
        client.run_for(end - time.monotonic())

    rooms = [_room(client, server, dealt) for dealt in server.call(_deal_ten)]
    for phone in (phone for room in rooms for phone in room):
        phone.on_may_move = think
        think(phone, True)
    return _solo_p95(client, mover, play_for, _SECONDS), sum(room[0].turns for room in rooms)


def _deal_ten() -> list[_Dealt]:
    """It then waits for the stock of deals, as the search for those is not what is measured."""
    from game.play.seeds import seeds_missing
    from tests.support.programs import wait_for

    dealt = [_deal(30) for _ in range(10)]
    wait_for(lambda: not seeds_missing(), seconds=120)
    return dealt


def _measure(database: str) -> None:
    with kingsite(postgres=database == "PostgreSQL") as server:
        by_size = {size: _one_party(server, size) for size in _SIZES}
        with contextlib.closing(Client()) as client:
            (mover,) = players.movers(client, server, 1, players.endless_actions)
            quiet = _solo_p95(client, mover, client.run_for, 20)
            busy, turns = _beside_ten_parties(client, server, mover)
    report.table(
        [f"players, {database}", "next card, p95 ms", "CPU ms a player and card", "bytes"],
        [[size, *figures] for size, figures in by_size.items()],
    )
    print(
        f"A solo move's p95 is {quiet:.2f} ms, and {busy:.2f} ms beside {turns} turns of parties."
    )
    (_, least_cpu, _), (wait, most_cpu, _) = by_size[_SIZES[0]], by_size[_SIZES[-1]]
    report.target("the next card for 100, against a solo move", wait / quiet, at_most=15)
    report.target("a solo move beside ten parties of 30, against quiet", busy / quiet, at_most=5)
    report.target("CPU for each of 100 players, against 25", most_cpu / least_cpu, at_most=1.25)


def run() -> None:
    for database in ("SQLite", "PostgreSQL"):
        _measure(database)
