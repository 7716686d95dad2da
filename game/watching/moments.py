"""The day's best moments: short clips around the most dramatic remarks."""

from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.core.cache import cache

from game.core.viewers import STRANGER
from game.engine.commentary import Topic
from game.models import Game
from game.models.games import TOP_SCORE
from game.play.schemas import Remark, State
from game.play.visibility import replay_for
from game.refusals import Refusal
from game.runtime.mutex import mutex
from game.watching.schemas import Clip, ClipFrame, Moment
from game.watching.story import story_of
from game.watching.tv import replayable_games

_DAY = timedelta(hours=24)
#: Of the latest games, those with the highest scores are searched.
_LATEST, _SEARCHED = 200, 24
#: One request asks the advisor about this many games at most. The next request goes on.
_NEW_GAMES = 6
_CLIPS_PER_GAME = 3
MOST_MOMENTS = 8
#: The moves that are shown before a remark and after it. A game's end is worth a few more.
_BEFORE, _AFTER, _TO_THE_END = 4, 2, 5
#: Less drama than this is no moment.
_DULL = 0.15


class _Find(NamedTuple):
    game: Game
    drama: float
    clip: Clip


def best_moments() -> list[Moment]:
    """Only the clips are cached, so a player who hides is gone from the next answer."""
    latest = replayable_games(_DAY)[:_LATEST]
    games = sorted(latest, key=lambda game: (game.bot, -(game.score or 0)))[:_SEARCHED]
    finds, chosen = _finds_in(games), list[_Find]()
    while finds and len(chosen) < MOST_MOMENTS:
        chosen.append(best := max(finds, key=lambda find: _appeal(find, chosen)))
        finds.remove(best)
    return [_moment(find) for find in chosen]


def drama(remark: Remark, score: int) -> float:
    """Mostly the chance that was at stake. It counts for more the further the game has come."""
    swing = (remark.best or 0) - (remark.chance or 0)
    stake = {
        Topic.ESCAPE: (remark.count or 0) / (remark.out_of or 1) + 0.1,
        Topic.BLUNDER: swing + 0.15,
        Topic.FIND: swing + 0.15,
        Topic.MISTAKE: swing,
        Topic.UNLUCKY: 0.15,
        Topic.CERTAIN: 0.3,
        Topic.LIFE: 0.15 if remark.lives else 0.25,
    }
    return stake.get(remark.code, 0) * (0.5 + score / TOP_SCORE)


def _appeal(find: _Find, chosen: list[_Find]) -> float:
    """It is halved for a bot, and for each moment before it of the same game or the same sort."""
    alike = sum((each.game == find.game) + (each.clip.code == find.clip.code) for each in chosen)
    return find.drama * 0.5 ** (alike + find.game.bot)


def _moment(find: _Find) -> Moment:
    game = find.game
    name = game.player.name if game.player else None
    return Moment(game=game.id, player=name, kind=game.kind, bot=game.bot, **dict(find.clip))


def _finds_in(games: list[Game]) -> list[_Find]:
    by_key = {f"moments:{game.id}": game for game in games}
    if len(known := cache.get_many(by_key)) < len(by_key):
        # While the advisor is busy, the clips that are known will do.
        with mutex("moments"), suppress(Refusal):
            known = cache.get_many(by_key)
            for key in [key for key in by_key if key not in known][:_NEW_GAMES]:
                known[key] = [
                    (worth, clip.model_dump_json()) for worth, clip in _clips(by_key[key])
                ]
                cache.set(key, known[key], _DAY.total_seconds())
    return [
        _Find(game, worth, Clip.model_validate_json(clip))
        for key, game in by_key.items()
        for worth, clip in known.get(key, ())
    ]


def _clips(game: Game) -> list[tuple[float, Clip]]:
    """The most dramatic up to the game's result. None shows the remark of another."""
    states = replay_for(game, STRANGER)[: (game.result_version or 0) + 1]
    remarks = [each for each in story_of(game, STRANGER).remarks if each.version < len(states)]
    rated = [(drama(remark, states[remark.version].score), remark) for remark in remarks]
    clips: list[tuple[float, Clip]] = []
    for worth, remark in sorted(rated, key=lambda pair: -pair[0]):
        if worth < _DULL or len(clips) == _CLIPS_PER_GAME:
            break
        if all(abs(clip.version - remark.version) > _BEFORE + _AFTER for _, clip in clips):
            clips.append((worth, _clip(remark, states, remarks)))
    return clips


def _clip(remark: Remark, states: list[State], remarks: list[Remark]) -> Clip:
    at, end = remark.version, len(states) - 1
    first, last = max(0, at - _BEFORE), end if end - at <= _TO_THE_END else at + _AFTER
    return Clip(
        code=remark.code,
        version=at,
        frames=[ClipFrame.of(state) for state in states[first : last + 1]],
        remarks=[each for each in remarks if first <= each.version <= last],
    )
