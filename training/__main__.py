"""Retrains the advisor's network: `python -m training`. Needs GCC or Clang."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from game.engine import network

SEED = 1
GAMES = 800_000

_HERE = Path(__file__).parent
_FLAGS = ["-O3", "-march=native", "-mprefer-vector-width=512", "-ffast-math"]
_LANES = 16


def run(source: str, *arguments: object, feed: bytes = b"") -> bytes:
    """Compiles one of the C programs in this folder, runs it, and returns what it writes."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "program")
        subprocess.run(["cc", *_FLAGS, _HERE / source, "-o", program, "-lm"], check=True)
        command = [str(program), *map(str, arguments)]
        return subprocess.run(command, check=True, input=feed, stdout=subprocess.PIPE).stdout


def arrays_of(dump: bytes) -> dict[str, np.ndarray]:
    """The `Weights` struct that selfplay.c writes, rounded to whole numbers."""
    words = np.frombuffer(dump, np.int32)
    rows, wide, narrow = words[:3]
    shapes = {
        "first": (wide, narrow),
        "first_bias": (narrow,),
        "second": (narrow, narrow),
        "second_bias": (narrow,),
        "last": (narrow,),
        "last_bias": (_LANES,),
        "rows": (rows, wide),
    }
    floats = words[3 + rows :].view(np.float32)
    ends = np.cumsum([np.prod(shape) for shape in shapes.values()])
    arrays = {
        name: np.rint(part * network.UNIT).astype(np.int32).reshape(shape)
        for (name, shape), part in zip(shapes.items(), np.split(floats, ends[:-1]), strict=True)
    }
    arrays["last_bias"] = arrays["last_bias"][0]
    arrays["features"] = words[4 : 3 + rows]
    return arrays


def dump_of(arrays: dict[str, np.ndarray]) -> bytes:
    """The other way, for rollouts.c: the number of rows, their features, and the `Weights`."""
    padded = arrays | {"last_bias": np.full(_LANES, arrays["last_bias"])}
    names = ("first", "first_bias", "second", "second_bias", "last", "last_bias", "rows")
    head = np.array([len(arrays["rows"]), 0, *arrays["features"]], np.int32)
    floats = np.concatenate([padded[name].ravel() for name in names]) / network.UNIT
    return bytes(head) + bytes(floats.astype(np.float32))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument(
        "--out", type=Path, default=Path(network.__file__).with_name(network.WEIGHTS)
    )
    options = parser.parse_args()
    arrays = arrays_of(run("selfplay.c", options.seed, options.games))
    np.savez_compressed(options.out, allow_pickle=False, **arrays)


if __name__ == "__main__":
    main()
