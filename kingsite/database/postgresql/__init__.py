"""A database backend, as `ENGINE` names it."""
