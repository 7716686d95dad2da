"""What is stored. Every invariant that the database can check is a named constraint."""

from game.models.clubs import Club, Follow, KeptPlace, Member
from game.models.daily import Daily, LostDay
from game.models.games import Action, Answer, FairSeed, Game, Outcome
from game.models.leaderboards import Entry, Standing
from game.models.notices import Notice
from game.models.parties import Party, Seat, Stage
from game.models.players import Player, Token
from game.models.puzzles import Attempt, PuzzleRating
from game.models.races import Race, Racer, RaceStatus, Rating
from game.models.reports import Report
from game.models.site import ErrorCount, Heartbeat, Invitation, SiteOptions, Text
from game.models.skill import Review, Skill
from game.models.tournaments import Entrant, Tournament
