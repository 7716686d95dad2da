"""The advisor's process. It ends when its input closes, so it never outlives its parent."""

import contextlib
import os
import pickle
import signal
import sys
import traceback
from importlib import import_module

_NICENESS = 10


def main() -> None:
    # Ctrl+C reaches the whole process group, and the parent may still want an answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Import before lowering the priority, so that the process starts quickly on a busy machine.
    import_module("game.advisor.jobs")
    os.nice(_NICENESS)
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            job, arguments = pickle.load(sys.stdin.buffer)
            try:
                answer = True, job(*arguments)
            except Exception:
                answer = False, traceback.format_exc()
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    # A normal exit would flush the broken pipe again and print an error.
    os._exit(0)


if __name__ == "__main__":
    main()
