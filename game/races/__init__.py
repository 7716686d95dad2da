"""Races, from the waiting room to the ratings.

A move writes only its own game. `referee.py` then ends the race, in a transaction of its own.
"""
