"""Where today's code differs from a release on purpose. `CHANGELOG.md` tells users of each."""


def corrected(route, answer):
    """On a day's leaderboard, giving up without a move comes after every other result."""
    if not route.startswith("daily/leaderboard"):
        return answer
    rows = sorted(answer["rows"], key=lambda row: (row["score"], row["time_ms"]) == (0, 0))
    ranks = [row["rank"] for row in answer["rows"]]
    return answer | {"rows": [row | {"rank": rank} for row, rank in zip(rows, ranks, strict=True)]}
