"""`kingsite advise`: one state per line in, one answer per line out. It needs no database."""

import codecs
import io
import json
import sys
from collections.abc import Iterator
from typing import Any, TextIO

from game.engine import Phase, Rules, View
from game.engine.advisor import advise, chance
from game.engine.checks import ImpossibleView, check_view
from game.engine.rules import LIVES

HELP = """Reads one state per line as JSON, using its phase, board, card, removed, rules and lives,
and answers each at once with a line like {"move": [5], "chance": 0.083}."""
LONGEST_LINE = 65_536


class _Malformed(ValueError):
    pass


def serve(source: io.BufferedReader, sink: TextIO) -> None:
    for number, line in enumerate(_lines(source), start=1):
        if line.strip():
            print(json.dumps(_answer(line, number)), file=sink, flush=True)


def main() -> None:
    try:
        with open(sys.stdin.fileno(), "rb", closefd=False) as source:
            serve(source, sys.stdout)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader has left. Removing the stream keeps Python from flushing it at exit.
        sys.stdout = None


def _lines(source: io.BufferedReader) -> Iterator[str]:
    """Cuts an overlong line just past the limit, and skips the rest of it."""
    is_utf16 = source.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    text = io.TextIOWrapper(source, "utf-16" if is_utf16 else "utf-8", errors="replace")
    while line := (rest := text.readline(LONGEST_LINE + 1)):
        while rest and not rest.endswith("\n"):
            rest = text.readline(LONGEST_LINE)
        # Files that were joined have a byte-order mark each.
        yield line.removesuffix("\n").removeprefix("\ufeff")


def _answer(line: str, number: int) -> dict[str, Any]:
    try:
        view = _view_of(line)
        check_view(view)
    except (_Malformed, ImpossibleView) as error:
        return {"type": "error", "code": "malformed", "message": f"Line {number}: {error}."}
    if not view.legal_moves:
        return {"move": None, "chance": chance(view)}
    advice = advise(view)
    return {"move": advice.move.cells, "chance": round(advice.chance, 5)}


def _view_of(line: str) -> View:
    state = _object_of(line)
    if state.get("type") == "state" and isinstance(state.get("state"), dict):
        state = state["state"]  # A socket's message, passed on as it came.
    for name in ("phase", "board", "removed"):
        if name not in state:
            raise _Malformed(f"the field '{name}' is missing")
    rules, lives = _rules_of(state)
    phase, board, card, removed = map(state.get, ("phase", "board", "card", "removed"))
    if phase not in list(Phase):
        raise _Malformed(f"'phase' is one of {', '.join(Phase)}")
    if not isinstance(board, list) or not all(isinstance(held, str | None) for held in board):
        raise _Malformed("'board' is a list with a card or null for each cell")
    if not isinstance(card, str | None):
        raise _Malformed("'card' is a card or null")
    if not isinstance(removed, list) or not all(isinstance(gone, str) for gone in removed):
        raise _Malformed("'removed' is a list of cards")
    return View(Phase(str(phase)), tuple(board), card, tuple(removed), rules, lives)


def _rules_of(state: dict[str, Any]) -> tuple[Rules, int | None]:
    rules, lives = state.get("rules", Rules.CLASSIC), state.get("lives")
    if rules not in (Rules.CLASSIC, Rules.LIVES):
        raise _Malformed("the advisor knows only the 'rules' classic and lives")
    if rules == Rules.CLASSIC and lives is not None:
        raise _Malformed("'lives' is null unless the 'rules' are lives")
    if rules == Rules.LIVES and not (type(lives) is int and 0 <= lives <= LIVES):
        raise _Malformed(f"'lives' is an integer from 0 to {LIVES}")
    return Rules(rules), lives


def _object_of(line: str) -> dict[str, Any]:
    if len(line) >= LONGEST_LINE:
        raise _Malformed(f"a line must be shorter than {LONGEST_LINE} characters")
    try:
        state = json.loads(line)
    except json.JSONDecodeError as error:
        raise _Malformed(f"this is not JSON: {error.msg} at column {error.colno}") from None
    except (RecursionError, ValueError):
        raise _Malformed("this JSON is nested too deeply, or a number in it is too long") from None
    if not isinstance(state, dict):
        raise _Malformed("a state is a JSON object")
    return state
