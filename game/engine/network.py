"""The value network: how likely good play is to win from a layout.

Weights and sums are whole numbers, held in floats that represent them exactly. So no order of
adding can change a result: every machine, BLAS and batch size gives the same advice.
"""

import math
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from game.engine.features import COUNT, features
from game.engine.layout import Layout

#: A weight of 1 is stored as this.
UNIT = 4096
WEIGHTS = "weights.npz"


class Network:
    def __init__(self, arrays: dict[str, np.ndarray]) -> None:
        self._rows = arrays["rows"].astype(np.float32)
        # Row 0 is all zeros. It stands for the features that training never met.
        self._row_of = np.zeros(COUNT, np.intp)
        self._row_of[arrays["features"]] = np.arange(1, len(self._rows))
        *self._hidden, self._last = (
            (arrays[name] / UNIT, arrays[f"{name}_bias"].astype(np.float64))
            for name in ("first", "second", "last")
        )

    def chances(self, layouts: Sequence[Layout]) -> list[float]:
        inputs = [features(layout) for layout in layouts]
        values = np.array([self._rows[self._row_of[found]].sum(axis=0) for found in inputs])
        for matrix, bias in self._hidden:
            values = np.floor(np.maximum(values, 0) @ matrix + bias)
        matrix, bias = self._last
        logits = (np.maximum(values, 0) @ matrix + bias) / UNIT
        return [(1 + math.tanh(logit / 2)) / 2 for logit in logits.tolist()]


@cache
def shipped() -> Network:
    """The network in the package. Reading it is the engine's only I/O."""
    with (
        (files(__package__) / WEIGHTS).open("rb") as file,
        np.load(file, allow_pickle=False) as npz,
    ):
        return Network(dict(npz))
