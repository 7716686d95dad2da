"""Where today's code differs from a release on purpose. `CHANGELOG.md` tells users of each."""

import re

#: Someone who has gone keeps their place in the standings, without a name.
_NAMELESS = re.compile(
    r"(GET|POST) /api/v1/(tournaments|clubs/\S+/league)\S* / 20\d / (rows / each|me) / player: "
    r"types was \['string'\], is \['null', 'string'\]"
)


def is_intended(break_):
    return bool(_NAMELESS.fullmatch(break_))


def corrected(route, answer):
    """On a day's leaderboard, giving up without a move comes after every other result."""
    if not route.startswith("daily/leaderboard"):
        return answer
    rows = sorted(answer["rows"], key=lambda row: (row["score"], row["time_ms"]) == (0, 0))
    ranks = [row["rank"] for row in answer["rows"]]
    return answer | {"rows": [row | {"rank": rank} for row, rank in zip(rows, ranks, strict=True)]}
