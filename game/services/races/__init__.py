"""Races, from the waiting room to the ratings.

A move writes only its own game, and the referee follows in a transaction of its own.
"""
