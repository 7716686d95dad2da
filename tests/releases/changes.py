"""Where today's code differs from a release on purpose. `CHANGELOG.md` tells users of each."""

from dataclasses import dataclass

from game.engine import seal


def corrected(route, answer):
    """On a day's leaderboard, giving up without a move comes after every other result."""
    if not route.startswith("daily/leaderboard"):
        return unsealed(answer)
    rows = sorted(answer["rows"], key=lambda row: (row["score"], row["time_ms"]) == (0, 0))
    ranks = [row["rank"] for row in answer["rows"]]
    return answer | {"rows": [row | {"rank": rank} for row, rank in zip(rows, ranks, strict=True)]}


@dataclass(frozen=True)
class SeedUnder:
    """Equal to the seed that has this seal."""

    seal: str

    def __eq__(self, seed):
        return isinstance(seed, str) and seal(seed) == self.seal


def unsealed(answer):
    """A relaxed game shows its seed from the start, and has no seal."""
    if isinstance(answer, list):
        return list(map(unsealed, answer))
    if not isinstance(answer, dict):
        return answer
    if answer.get("kind") == "relaxed" and answer.get("seal"):
        return answer | {"seed": SeedUnder(answer["seal"]), "seal": None}
    return {key: unsealed(value) for key, value in answer.items()}
