"""A daily result as text to share. Those who read it may have yet to play the deal."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from urllib.parse import urljoin

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _, ngettext

from game.daily.endings import Ending, ending_of
from game.daily.schemas import Day
from game.engine import Phase, Position
from game.engine.cards import DECK
from game.engine.rules import LIVES
from game.models import Game, Outcome
from game.models.games import TOP_SCORE
from game.play.schemas import Result
from game.play.states import versions
from game.web.figures import clock

_POINTS_PER_SQUARE = 4
_QUARTERS = 4


def daily_result_text(request: HttpRequest, day: Day) -> str | None:
    if day.game is None or day.result is None:
        return None
    title = _("%(site)s daily deal, %(day)s")
    lines = [title % {"site": settings.KINGSITE_NAME, "day": date_format(day.day, "DATE_FORMAT")}]
    if day.result.lives is None:
        lines += _classic_lines(day.result)
    else:
        lines += [_course_of(day.game, day.result), summary(day.result)]
    if day.streak > 1 and day.ends_in_ms:
        streak = ngettext("%(count)s day in a row", "%(count)s days in a row", day.streak)
        lines.append("🔥 " + streak % {"count": day.streak})
    page = urljoin(settings.KINGSITE_URL or request.build_absolute_uri(), reverse("daily"))
    return "\n".join([*lines, page if day.ends_in_ms else f"{page}?day={day.day}"])


def course(positions: Iterable[Position]) -> str:
    """One sign for each quarter of the deck, from the positions of a game with lives.

    Only a face card costs a life, so anything finer would tell when one comes. Thirteen cards hold
    a face card in 98 of 100 shuffles, so a quarter tells next to nothing. The quarters count cards
    and not points, because points jump at a clearing.
    """
    last_in = {(it.turned - 1) * _QUARTERS // len(DECK): it for it in positions}
    signs, lives = "", LIVES
    for quarter, position in last_in.items():
        assert position.lives is not None
        if position.phase is Phase.LOST:
            signs += "❌"
        elif position.lives < lives:
            signs += "💔"
        elif quarter + 1 in last_in or position.phase is Phase.WON:
            signs += "🟩"
        lives = position.lives
    return signs.ljust(_QUARTERS, "⬜")


def summary(result: Result) -> str:
    """It has no score short of a win, as that would tell at which point a face card comes."""
    assert result.lives is not None
    hearts = "❤️" * result.lives + "🤍" * (LIVES - result.lives)
    ending, time = ending_of(result.outcome, result.lives), {"time": clock(result.time_ms)}
    if ending is Ending.FLAWLESS:
        words = _("Flawless in %(time)s") % time + " 👑"
    elif result.score == TOP_SCORE:
        words = _("Won in %(time)s") % time
    else:
        words = str(ending.label)
    return f"{hearts} {words}"


@lru_cache(maxsize=1024)
def _course_of(game_id: str, _result: Result) -> str:
    """It is kept, as the day's page is read again whenever someone has a result."""
    game = Game.objects.get(pk=game_id)
    assert game.result_version is not None
    # Giving up and taking help are no moves, so such a game counts as it stood before them.
    count = game.result_version + (game.outcome in (Outcome.WON, Outcome.LOST))
    return course(version.progress.position for version in islice(versions(game), count))


def _classic_lines(result: Result) -> list[str]:
    """They reveal no more than the day's leaderboard: no cards, and not why the game was lost."""
    score, full = result.score, result.score // _POINTS_PER_SQUARE
    figures = {"score": score, "time": clock(result.time_ms)}
    return [
        "🟩" * full + "⬜" * (TOP_SCORE // _POINTS_PER_SQUARE - full),
        ("👑 " if score == TOP_SCORE else "") + _("%(score)s of 52 in %(time)s") % figures,
    ]
