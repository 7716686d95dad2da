import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from game.advisor import process
from game.advisor.process import AdvisorFailed
from game.advisor.queue import Busy, JobQueue, Priority
from tests.support.jobs import spin
from tests.support.programs import wait_for


@pytest.fixture
def queue():
    queue = JobQueue()
    yield queue
    os.kill(queue.submit(Priority.PLAY, os.getpid).result(), signal.SIGKILL)


def blocked(queue, tmp_path):
    """Keeps the process reading a pipe, until the file that this returns is closed."""
    os.mkfifo(pipe := tmp_path / "pipe")
    queue.submit(Priority.PLAY, Path.read_bytes, pipe)
    return pipe.open("wb")


def test_it_works_in_another_process_at_a_lower_priority(queue):
    assert queue.submit(Priority.PLAY, os.getpid).result() != os.getpid()
    assert queue.submit(Priority.PLAY, os.nice, 0).result() == min(19, os.nice(0) + 10)


def test_a_question_that_was_asked_before_is_not_worked_out_again(queue):
    first, again = (queue.submit(Priority.STUDY, os.urandom, 16).result() for _ in range(2))
    assert first == again
    for size in range(Priority.STUDY.kept):
        queue.submit(Priority.STUDY, abs, size).result()
    assert queue.submit(Priority.STUDY, os.urandom, 16).result() != first


def test_a_full_queue_refuses_at_once_and_a_hint_still_goes_first(queue, tmp_path):
    order = []
    with blocked(queue, tmp_path):
        waiting = [
            queue.submit(Priority.STUDY, abs, -number) for number in range(Priority.STUDY.waiting)
        ]
        with pytest.raises(Busy):
            queue.submit(Priority.STUDY, abs, 1)
        for future in (*waiting, queue.submit(Priority.PLAY, str, "hint")):
            future.add_done_callback(lambda done: order.append(done.result()))
    wait_for(lambda: len(order) > len(waiting))
    assert order == ["hint", *range(len(waiting))]


def test_a_killed_process_is_replaced_without_losing_a_question(queue):
    first = queue.submit(Priority.PLAY, os.getpid).result()
    os.kill(first, signal.SIGKILL)
    assert queue.submit(Priority.PLAY, os.getpid).result() != first


@pytest.mark.parametrize("job", [(int, "x"), (os._exit, 1)])
def test_a_job_that_fails_or_kills_its_process_fails_alone(queue, job):
    with pytest.raises(AdvisorFailed):
        queue.submit(Priority.STUDY, *job).result()
    assert queue.submit(Priority.STUDY, abs, -1).result() == 1


@pytest.mark.parametrize(
    ("limit", "job"), [("_FROZEN_AFTER", (signal.pause,)), ("_CPU_LIMIT", (sum, range(10**15)))]
)
def test_a_job_that_hangs_or_never_ends_is_ended(queue, monkeypatch, limit, job):
    with monkeypatch.context() as patch:
        patch.setattr(process, limit, 0.3)
        with pytest.raises(AdvisorFailed):
            queue.submit(Priority.STUDY, *job).result()
    assert queue.submit(Priority.STUDY, abs, -1).result() == 1


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can keep a process to one core.")
def test_a_process_that_gets_next_to_no_cpu_time_is_left_to_finish(queue, monkeypatch):
    child = psutil.Process(queue.submit(Priority.PLAY, spin, 0).result())
    child.nice(19)
    monkeypatch.setattr(process, "_FROZEN_AFTER", 0.3)
    monkeypatch.setattr(process, "_CPU_LIMIT", 1)
    with psutil.Popen([sys.executable, "-c", "while True: pass"]) as hog:
        try:
            for each in (hog, child):
                each.cpu_affinity(child.cpu_affinity()[:1])
            assert queue.submit(Priority.PLAY, spin, 2).result() == child.pid
        finally:
            hog.kill()


def test_it_ends_with_a_parent_that_is_killed():
    code = (
        "import os; from game.advisor.queue import JobQueue, Priority;"
        "print(JobQueue().submit(Priority.PLAY, os.getpid).result(), flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()

    def has_ended():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert wait_for(has_ended)


def test_it_says_nothing_if_its_parent_is_gone_before_the_answer():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "game.advisor"], **pipes) as child:
        child.stdout.close()
        child.stdin.write(pickle.dumps((abs, (-1,))))
        child.stdin.flush()
        assert (child.stderr.read(), child.wait()) == (b"", 0)
