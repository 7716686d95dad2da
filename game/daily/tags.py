"""The daily deal on other pages."""

from typing import Any

from django import template

from game.core.days import today
from game.core.viewers import session_viewer
from game.daily.selectors import day_for

register = template.Library()


@register.inclusion_tag("daily/row.html", takes_context=True)
def daily_row(context: template.Context) -> dict[str, Any]:
    viewer = session_viewer(context["request"])
    return {"day": day_for(viewer, today())}
