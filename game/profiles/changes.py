"""What one result changed for its player, in a few words for the result card."""

from django.db.models import Max, Min, QuerySet
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _, ngettext
from pydantic import Field

from game.core.days import day_of, today
from game.core.schemas import Schema
from game.core.viewers import Viewer
from game.daily.selectors import runs_of, streaks
from game.engine.rules import LIVES
from game.leaderboards.selectors import CLASSIC_WINS
from game.leaderboards.skill import skill_progress
from game.leaderboards.tiers import tier_of
from game.models import Game, Outcome
from game.models.games import on_record
from game.profiles.days import days_played
from game.profiles.selectors import relaxed
from game.profiles.trophies import DAYS_IN_A_ROW, TROPHIES, won_in_games


class Change(Schema):
    key: str = Field(description="`trophy`, `tier`, `best`, `streak` or `wins`.")
    text: str = Field(description="In the request's language.")


class Changes(Schema):
    changes: list[Change] = Field(description="The rarest comes first.")


def changes_by(game: Game, owner: Viewer) -> Changes:
    """Only good news. A tier comes a few seconds late, as the game has to be reviewed first."""
    if game.finished_at is None or game.voided or not game.played:
        return Changes(changes=[])
    results = Game.objects.filter(owner.own_games, played=True, voided=False)
    earlier = results.filter(finished_at__lte=game.finished_at).exclude(pk=game.pk)
    streak, completes_week = _streak(game, owner, earlier)
    texts = {
        "trophy": _trophy(game, owner, completes_week=completes_week),
        "tier": _tier(game),
        "best": _best(game, earlier),
        "streak": streak > 1
        and ngettext("%(count)s day in a row", "%(count)s days in a row", streak)
        % {"count": streak},
        "wins": _relaxed_wins(game, results, earlier),
    }
    return Changes(changes=[Change(key=key, text=text) for key, text in texts.items() if text])


def _streak(game: Game, owner: Viewer, earlier: QuerySet[Game]) -> tuple[int, bool]:
    """The days in a row, if this result is news to them, and whether they are a first week."""
    assert game.finished_at
    if day_of(game.finished_at) != today():
        return 0, False
    before = earlier.exclude(started_at=None).aggregate(at=Max("finished_at"))["at"]
    current, is_first_week = 0, False
    if before and day_of(before) != today():
        days = list(days_played(owner))
        current = runs_of(days)[0] if today() in days else 0
        is_first_week = current == DAYS_IN_A_ROW > runs_of(days[:-1])[1]
    return streaks(owner)[0] if game.daily_id else current, is_first_week


def _trophy(game: Game, owner: Viewer, *, completes_week: bool) -> str | None:
    if owner.player_id is None:
        return None
    won = won_in_games(owner.player_id, owner)
    keys = {key for key, at in won.items() if at == game.finished_at}
    names = [it.name for it in TROPHIES if it.key in keys or (it.key == "week" and completes_week)]
    if len(names) > 1:
        text = ngettext("%(count)s new trophy", "%(count)s new trophies", len(names))
        return text % {"count": len(names)}
    return _("Trophy: %(name)s") % {"name": names[0]} if names else None


def _tier(game: Game) -> str | None:
    if not (game.shown and game.counts_for_skill):
        return None
    progress = skill_progress(game)
    if progress.skill is None or progress.change is None:
        return None
    tier, before = tier_of(progress.skill), round(progress.skill - progress.change, 1)
    return _("New tier: %(tier)s") % {"tier": tier.name} if before < tier.least else None


def _best(game: Game, earlier: QuerySet[Game]) -> str | None:
    """A first result beats nothing, so it is no best."""
    if not game.is_on_record:
        return None
    best = earlier.filter(on_record()).aggregate(
        points=Max("score"), ms=Min("time_ms", filter=CLASSIC_WINS)
    )
    if game.outcome != Outcome.WON:
        is_best = best["points"] is not None and game.score > best["points"]
        return _("Your best score") if is_best else None
    is_best = game.lives in (None, LIVES) and best["ms"] is not None and game.time_ms < best["ms"]
    return _("Your fastest win") if is_best else None


def _relaxed_wins(game: Game, results: QuerySet[Game], earlier: QuerySet[Game]) -> str | None:
    if game.outcome != Outcome.WON or not results.filter(relaxed(), pk=game.pk).exists():
        return None
    number = earlier.filter(relaxed(), outcome=Outcome.WON).count() + 1
    text = _("Relaxed win no. %(number)s") % {"number": floatformat(number, "g")}
    return text if number > 1 else None
