"""Which figures a profile shows. None is empty, and what its player does most comes first."""

from itertools import zip_longest
from typing import NamedTuple

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _, npgettext, pgettext

from game.profiles.selectors import Pastimes, Record
from game.puzzles.schemas import Solver
from game.web.figures import clock, percent

#: How many of them lead the profile. The others are folded away.
LEADING = 4


class Figure(NamedTuple):
    label: str
    value: str
    note: str = ""


class Streak(NamedTuple):
    current: int
    best: int


#: One thing that a player does: how often, and its figures, the most telling first.
_Activity = tuple[int, list[Figure | None]]


def figures_of(
    record: Record,
    pastimes: Pastimes,
    *,
    rating: int | None,
    races: int,
    solver: Solver,
    streak: Figure | None,
) -> list[Figure]:
    """Each activity gets its first figure before any gets its second. The streak comes second."""
    games, wins, deals = pastimes.relaxed_games, pastimes.relaxed_wins, pastimes.party_deals
    relaxed = [
        _count(npgettext("figure", "Relaxed win", "Relaxed wins", wins), wins),
        _count(npgettext("figure", "Relaxed game", "Relaxed games", games), games),
    ]
    parties = _count(npgettext("figure", "Deal at a party", "Deals at parties", deals), deals)
    puzzles = Figure(_("Puzzle rating"), str(solver.rating)) if solver.best_streak else None
    activities: list[_Activity] = [
        (record.games, _on_record(record)),
        (max(games, wins), relaxed),
        (races, [None if rating is None else Figure(_("Race rating"), str(rating))]),
        (deals, [parties]),
        (solver.best_streak, [puzzles]),
    ]
    activities.sort(key=lambda activity: -activity[0])
    rounds = zip_longest(*(filter(None, figures) for _times, figures in activities))
    figures = [figure for each in rounds for figure in each if figure]
    return [*figures[:1], streak, *figures[1:]] if streak else figures


def streak_figure(*, daily: Streak, days: Streak) -> Figure | None:
    """The longer of the two that go on, or else the longest that there has been.

    A single day is no streak.
    """
    if max(daily.current, days.current) < 2:
        longest = max(daily.best, days.best)
        return _count(_("Most days in a row"), longest) if longest > 1 else None
    if days.current > daily.current:
        streak, label = days, pgettext("figure", "Days in a row")
    else:
        streak, label = daily, pgettext("figure", "Daily deals in a row")
    note = _("best: %(best)s") % {"best": streak.best} if streak.best > streak.current else ""
    return _count(label, streak.current, note)


def _on_record(record: Record) -> list[Figure | None]:
    if not record.games:
        return []
    notes = [
        text % {"wins": _number(wins)}
        for text, wins in (
            (_("%(wins)s with lives lost"), record.wins_with_lives_lost),
            (_("and %(wins)s with help"), record.wins_with_help),
        )
        if wins
    ]
    as_bot = _("%(games)s as a bot") % {"games": _number(record.by_bot)} if record.by_bot else ""
    games, won, best_ms, accuracy = record.games, record.wins, record.best_ms, record.accuracy
    return [
        _count(npgettext("figure", "Ranked win", "Ranked wins", won), won, ", ".join(notes)),
        _count(npgettext("figure", "Ranked game", "Ranked games", games), games, as_bot),
        None if best_ms is None else Figure(_("Fastest win"), clock(best_ms)),
        None if record.wins else _count(_("Best score"), record.best_score or 0, _("of 52")),
        Figure(_("Average"), floatformat(record.average, 1), _("of 52"))
        if record.average and record.games > 1
        else None,
        Figure(_("Accuracy"), percent(accuracy), _("how close to the best moves"))
        if accuracy
        else None,
        _count(_("Most wins in a row"), record.best_streak) if record.best_streak > 1 else None,
    ]


def _count(label: str, count: int, note: str = "") -> Figure | None:
    return Figure(label, _number(count), note) if count else None


def _number(count: int) -> str:
    return floatformat(count, "g")
