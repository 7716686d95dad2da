"""How long a contest takes to start on a site that is new, beside a shuffled game."""

import time

import httpx

from bench.harness import players, report
from bench.harness.servers import kingsite

#: Nobody opens a site and signs up more quickly than this.
_SECONDS_TO_SIGN_UP = 5
_SITES = 3
#: The last one enters the tournament that was made before it.
_REQUESTS: dict[str, tuple[str, dict[str, object]]] = {
    "a shuffled game": ("games", {}),
    "the daily deal": ("games", {"kind": "daily"}),
    "a tournament of 20 deals": ("tournaments", {"deals": 20}),
    "its first game": ("tournaments/{id}/games", {}),
}


def _milliseconds() -> list[float]:
    with kingsite(stocked=False) as server:
        signed_up = time.monotonic() + _SECONDS_TO_SIGN_UP
        (seat,) = players.seats(server, 1)
        time.sleep(max(0, signed_up - time.monotonic()))
        answer: dict[str, object] = {}
        api, times = f"{server.url}/api/v1/", []
        with httpx.Client(base_url=api, headers=seat.headers(), trust_env=False) as client:
            client.get("daily").raise_for_status()
            for route, body in _REQUESTS.values():
                response = client.post(route.format(**answer), json=body).raise_for_status()
                answer = response.json()
                times.append(response.elapsed.total_seconds() * 1e3)
    return times


def run() -> None:
    worst = [max(times) for times in zip(*(_milliseconds() for _ in range(_SITES)), strict=True)]
    report.table(
        [f"{_SECONDS_TO_SIGN_UP} s after the start", f"ms, the slowest of {_SITES} sites", "ratio"],
        [[name, ms, ms / worst[0]] for name, ms in zip(_REQUESTS, worst, strict=True)],
    )
    report.target("the worst ratio", max(worst) / worst[0], at_most=5)
