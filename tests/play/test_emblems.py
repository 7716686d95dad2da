from collections import Counter

import pytest

from game.play.emblems import emblem_of
from tests.support.node import map_in_node

pytestmark = pytest.mark.one_stack("nothing is stored")


def test_pages_and_scripts_give_a_name_the_same_emblem():
    names = ["Ada", "ada", "Tomás", "oma_erika", "W" * 24, "美咲", "𠮷田", "Team 🎉", ""]
    script = 'import { emblemOf as run } from "./shared/emblem.js";'
    assert map_in_node(script, names) == [emblem_of(name)._asdict() for name in names]


def test_names_that_differ_only_in_a_number_spread_over_all_emblems():
    counts = Counter(emblem_of(f"player{number}") for number in range(2000))
    assert len(counts) == 7 * 12
    assert max(counts.values()) < 2 * 2000 / len(counts)
