from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from game.advisor.asking import ask
from game.advisor.queue import Priority
from game.refusals import Refusal
from game.showing.painter import Drawing, Painter
from tests.support.jobs import failing, noise, once_told
from tests.support.programs import wait_for


def test_a_burst_is_drawn_once():
    painter, together = Painter(), Barrier(20)

    def paint(_):
        together.wait()
        return painter.paint(Drawing(noise, "a", 16), Priority.BACKGROUND)

    with ThreadPoolExecutor(20) as pool:
        assert len(set(pool.map(paint, range(20)))) == 1


def test_the_least_used_makes_way_when_the_bytes_run_out():
    painter = Painter(cache_bytes=1000)
    a, b, c = (Drawing(noise, name, 400) for name in "abc")
    first, _, again, _ = (painter.paint(each, Priority.PLAY) for each in (a, b, a, c))
    assert first == again
    assert [painter.has(each) for each in (a, b, c)] == [True, False, True]


def test_the_advisor_does_not_wait_for_a_drawing(tmp_path):
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(Painter().paint, Drawing(once_told, tmp_path, ()), Priority.PLAY)
        try:
            wait_for((tmp_path / "begun").exists)
            assert ask(Priority.PLAY, abs, -1) == 1
            assert not slow.done()
        finally:
            (tmp_path / "go").touch()
    assert slow.result() == b"done"


def test_a_failure_is_a_refusal_and_is_not_kept():
    painter, drawing = Painter(), Drawing(failing, "a", ())
    with pytest.raises(Refusal, match="cannot be drawn"):
        painter.paint(drawing, Priority.PLAY)
    assert not painter.has(drawing)
