"""The solver and the advisor work in a process of their own, at a low priority.

In a thread they would hold the interpreter's lock, and so delay every move.
"""

from game.worker.process import WorkerFailed
from game.worker.queue import Busy, Lane, Worker

__all__ = ["Busy", "Lane", "WorkerFailed", "local"]

#: This process's worker. It is started when it is first needed.
local = Worker()
