"""Template tags and filters for races."""

from typing import Any

from django import template
from django.utils import timezone
from django.utils.html import json_script
from django.utils.translation import gettext as _

from game.core.viewers import session_viewer
from game.models import Race, Racer
from game.models.races import STRENGTH_NAMES
from game.play.mode import RULES_NAMES
from game.races.schemas import RacerState, RaceState
from game.races.selectors import ListedRacer, listed_races, own_racer

register = template.Library()


@register.filter
def racer_name(racer: Racer | RacerState | ListedRacer) -> str:
    if racer.advisor:
        return _advisor_name(racer.advisor)
    return str(racer.player or _("Deleted account"))


@register.simple_tag
def advisor_names() -> str:
    return json_script({level: _advisor_name(level) for level in STRENGTH_NAMES}, "advisor-names")


@register.filter
def rules_name(rules: str) -> str:
    return str(RULES_NAMES[rules])


@register.filter
def rating_change(racer: RacerState) -> str:
    change = (racer.rating_after or 0) - (racer.rating or 0)
    return f"{change:+}".replace("-", "−") if change else "±0"


@register.filter
def has_unrated(race: RaceState) -> bool:
    return any(racer.rating_after is None for racer in race.racers)


@register.simple_tag
def race_boot(race: RaceState) -> str:
    return json_script(race.model_dump(mode="json"), "race-boot")


@register.simple_tag(takes_context=True)
def time_to_move(context: template.Context, race_id: str) -> str:
    """Milliseconds until the viewer's own game expires. A rival's time would reveal their moves."""
    racer = own_racer(race_id, session_viewer(context["request"]))
    deadline = racer.game.deadline if racer and racer.game else None
    return str(round((deadline - timezone.now()).total_seconds() * 1000)) if deadline else ""


@register.simple_tag
def strengths() -> dict[int, Any]:
    return STRENGTH_NAMES


@register.inclusion_tag("races/list.html", takes_context=True)
def open_races(context: template.Context) -> dict[str, Any]:
    return {"races": listed_races(session_viewer(context["request"])), "seats": Race.MOST_RACERS}


def _advisor_name(strength: int) -> str:
    return _("Advisor (%(strength)s)") % {"strength": STRENGTH_NAMES[strength]}
