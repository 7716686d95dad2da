import ctypes
import shutil
import subprocess
from pathlib import Path

import pytest

import training
from game.engine import Position, puzzles
from game.engine.features import features
from game.engine.layout import Layout
from game.engine.network import Network
from game.engine.solver import solve
from training.__main__ import arrays_of, run
from training.puzzles import SEED, mine, struct_of

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="training needs a C compiler")

EXPORTS = """
int c_features(Layout *layout, int *out) { return features(layout, out); }
int c_options(Layout *layout, int rank, Layout *out) { return options(layout, rank, out); }
"""


def layouts():
    for seed in range(16):
        position = Position.deal(str(seed))
        for move in solve(position) or ():
            if position.card:
                yield Layout.of(position.view)
            position = position.play(move)


def test_the_trainer_sees_the_same_game_as_the_advisor(tmp_path):
    header, library = Path(training.__file__).with_name("layout.h"), tmp_path / "layout.so"
    command = ["cc", "-shared", "-fPIC", "-include", header, "-xc", "-", "-o", library]
    subprocess.run(command, input=EXPORTS.encode(), check=True)
    c = ctypes.CDLL(library)
    found, out = (ctypes.c_int * 40)(), ctypes.create_string_buffer(200_000)
    for layout in layouts():
        struct = struct_of(layout)
        assert sorted(found[: c.c_features(struct, found)]) == sorted(features(layout))
        for rank in (
            rank for rank, count in enumerate(layout.stock) if count and sum(layout.stock) > 1
        ):
            size = len(struct)
            theirs = {out[i * size : (i + 1) * size] for i in range(c.c_options(struct, rank, out))}
            assert theirs == set(map(struct_of, layout.options(rank)))


def test_a_seed_always_trains_the_same_usable_weights():
    dump = run("selfplay.c", 7, 80)
    assert dump == run("selfplay.c", 7, 80)
    assert all(0 < chance < 1 for chance in Network(arrays_of(dump)).chances(list(layouts())))


def test_mining_gives_the_puzzles_that_ship():
    found = [puzzles.read(line) for line in mine(SEED, 30)]
    assert len(found) >= 3
    assert [puzzle.view for puzzle in found] == [puzzles.shipped()[p.id].view for p in found]
