"""Printing figures, as Markdown."""

from collections.abc import Iterable, Sequence


def percentile(values: Iterable[float], percent: float) -> float:
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(len(ordered) * percent / 100))]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print()
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(_cell, row)) + " |")
    print(flush=True)


def target(
    name: str, value: float, *, at_least: float = -float("inf"), at_most: float = float("inf")
) -> None:
    bound = f"at least {at_least:g}" if at_least > -float("inf") else f"at most {at_most:g}"
    verdict = "met" if at_least <= value <= at_most else "MISSED"
    print(f"- {name}: {_cell(value)} ({bound}: {verdict})", flush=True)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{value:,}" if isinstance(value, int) else str(value)
