import io
import json
import subprocess

import pytest

from game.engine.advisor import advise
from kingsite.advise import serve
from tests.plays import NO_PAIRS, NO_PLACE, WON, reference_line
from tests.support.site import ROOT, Site

pytestmark = pytest.mark.one_stack("the command reads no settings")

POSITIONS = [before for before, _, _ in reference_line(WON)]
START, CLEARING = POSITIONS[0], next(each for each in POSITIONS if each.phase == "clearing")


def line(position, **changes):
    names = ("phase", "board", "card", "removed")
    return json.dumps({name: getattr(position, name) for name in names} | changes)


def expected(position):
    move, chance = advise(position.view)
    return {"move": list(move.cells), "chance": round(chance, 5)}


def answers(data):
    serve(io.BufferedReader(io.BytesIO(data)), sink := io.StringIO())
    return [json.loads(answer) for answer in sink.getvalue().splitlines()]


def test_the_command_answers_each_line_before_it_gets_the_next():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(Site.command("advise"), cwd=ROOT, **pipes) as command:
        for position in POSITIONS:
            print(line(position, id="ignored"), file=command.stdin, flush=True)
            assert json.loads(command.stdout.readline()) == expected(position)
    assert command.returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_line_ends_marks_and_blank_lines_are_fine(encoding, end):
    text = end.join(["", line(START), " ", f'{{"type": "state", "state": {line(CLEARING)}}}'])
    assert answers(text.encode(encoding)) == [expected(START), expected(CLEARING)]


@pytest.mark.parametrize(("game", "chance"), [(WON, 1), (NO_PLACE, 0), (NO_PAIRS, 0)])
def test_a_finished_game_has_no_move(game, chance):
    *_, (_, _, end) = reference_line(game)
    assert answers(line(end).encode()) == [{"move": None, "chance": chance}]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"\xff\x00", "not JSON"),
        ("[1]", "JSON object"),
        ("[" * 50_000, "nested"),
        ("1" * 200_000, "shorter"),
        ("{}", "'phase' is missing"),
        (line(START, phase=["placing"]), "'phase' is one of"),
        (line(START, board=[[]] * 16), "'board'"),
        (line(START, board=[None] * 15), "16 cells, not 15"),
        (line(START, card=7), "'card'"),
        (line(START, card="10H"), "'10H' is no card"),
        (line(START, card=None), "no card"),
        (line(START, removed=None), "'removed'"),
        (line(START, removed=[START.card]), "2 times"),
        (line(START, removed=["KS"]), "face cards stay"),
        (line(START, removed=["5S"]), "5S is removed without a partner"),
        (line(START, removed=["3S", "7S", "3C"]), "without a partner"),
        (line(START, removed=["TS"]), "never full"),
        (line(START, board=["QS"] + [None] * 15), "QS cannot lie on cell 0"),
        (line(START, rules="easy"), "classic and lives"),
        (line(START, rules=["lives"]), "classic and lives"),
        (line(START, rules="lives"), "'lives' is an integer from 0 to 3"),
        (line(START, rules="lives", lives=4), "'lives' is an integer from 0 to 3"),
        (line(START, lives=3), "'lives' is null unless"),
        (line(CLEARING, phase="placing", card=CLEARING.stock[0], rules="lives", lives=3), "empty"),
        (line(START, phase="won"), "cards are left"),
        (line(CLEARING, phase="placing", card=CLEARING.stock[0]), "no empty cell"),
        (line(CLEARING, card=CLEARING.stock[0]), "cannot be face up"),
        (line(list(reference_line(NO_PAIRS))[-1][2], phase="clearing"), "nothing on the board"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_state_names_its_cause_and_the_next_is_still_answered(bad, cause):
    data = bad if isinstance(bad, bytes) else bad.encode()
    error, answer = answers(data + b"\n" + line(START).encode())
    assert (error["type"], error["code"]) == ("error", "malformed")
    assert error["message"].startswith("Line 1: ")
    assert cause in error["message"]
    assert answer == expected(START)
