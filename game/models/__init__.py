"""What is stored. Every invariant that the database can check is a named constraint."""

from game.models.advice import FairSeed
from game.models.contests import Daily
from game.models.downtime import Heartbeat, LostDay
from game.models.games import Action, Game, Outcome
from game.models.leaderboards import Entry, Standing
from game.models.players import Player, Token
from game.models.puzzles import Attempt, PuzzleRating
from game.models.races import Race, Racer, RaceStatus, Rating
from game.models.skill import Review, Skill

__all__ = [
    "Action",
    "Attempt",
    "Daily",
    "Entry",
    "FairSeed",
    "Game",
    "Heartbeat",
    "LostDay",
    "Outcome",
    "Player",
    "PuzzleRating",
    "Race",
    "RaceStatus",
    "Racer",
    "Rating",
    "Review",
    "Skill",
    "Standing",
    "Token",
]
