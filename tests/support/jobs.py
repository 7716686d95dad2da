"""Jobs for a low-priority process. It has to import them, so this module imports little."""

import os
import time
from pathlib import Path


def spin(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass
    return os.getpid()


def noise(_name, size):
    """Other bytes each time that it runs."""
    return os.urandom(size)


def once_told(folder, _scenes):
    Path(folder, "begun").touch()
    while not Path(folder, "go").exists():
        time.sleep(0.001)
    return b"done"


def failing(_name, _scenes):
    raise ValueError
