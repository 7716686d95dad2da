"""Races, from the waiting room to the ratings.

Locks are taken in one order: a race, then players, then games, each kind by ascending id.
A move locks only its own game, and the referee follows in a transaction of its own.
"""
