"""What each shortcut on a move's path gains: the server without it, beside the server as it is.

200 players move as fast as the answers come. The servers take short turns, so that a noisy moment
hits them all, and each figure is the median over the turns of its ratio within one.
"""

import contextlib
from statistics import median

from bench.harness import players, report
from bench.harness.servers import kingsite
from bench.harness.wire import Client

_TURNS = 15
_MOVES_EACH = 6
_EVERYWHERE = ("the known game", "the built statements")
_SHORTCUTS = {
    "SQLite": (*_EVERYWHERE, "the shared commit"),
    "PostgreSQL": (*_EVERYWHERE, "the prepared statement", "skipping the relay"),
}


def _measure(database: str) -> None:
    postgres = database == "PostgreSQL"
    names = ["", *_SHORTCUTS[database]]
    with contextlib.ExitStack() as stack:
        servers = {}
        for name in names:
            servers[name] = stack.enter_context(kingsite(postgres=postgres, without=name))
        # One client, so that it answers the pings of the servers that wait for their turn.
        client, stages = stack.enter_context(contextlib.closing(Client())), {}
        for name, server in servers.items():
            movers = players.movers(client, server, 200, players.endless_actions)
            # Past the undo that writes the result, and with it the only analysis.
            players.flat_out(client, movers, 34)
            players.skip_analyses(server)
            stages[name] = server, movers
        turns = []
        for _ in range(_TURNS):
            turn = {}
            for name, (server, movers) in stages.items():
                cpu = server.cpu_seconds()
                speed = players.flat_out(client, movers, _MOVES_EACH)
                turn[name] = speed, (server.cpu_seconds() - cpu) / len(movers) / _MOVES_EACH
            turns.append(turn)
    report.table(
        [f"{database}, without", "moves a second", "of the speed with it", "CPU ms a move"],
        [
            [
                name or "(as it is)",
                median(turn[name][0] for turn in turns),
                median(turn[name][0] / turn[""][0] for turn in turns),
                median(turn[name][1] for turn in turns) * 1e3,
            ]
            for name in names
        ],
    )


def run() -> None:
    for database in _SHORTCUTS:
        _measure(database)
