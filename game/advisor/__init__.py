"""The solver and the advisor work in a process of their own, at a low priority.

In a thread they would hold the interpreter's lock, and so delay every move.
"""
