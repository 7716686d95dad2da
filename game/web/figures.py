"""Times, dates and shares, written the reader's way."""

from datetime import datetime

from django import template
from django.template.defaultfilters import date
from django.utils.formats import get_format
from django.utils.html import format_html
from django.utils.translation import gettext as _, pgettext

register = template.Library()


@register.filter
def clock(time_ms: int) -> str:
    """A game's time, as in 1:07 or 2:01:07."""
    minutes, seconds = divmod(time_ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def exact_clock(time_ms: int) -> str:
    """With the milliseconds, wherever times decide a rank."""
    fraction = f"{get_format('DECIMAL_SEPARATOR')}{time_ms % 1000:03}"
    return format_html('{}<span class="fraction">{}</span>', clock(time_ms), fraction)


@register.filter(expects_localtime=True)
def day(moment: datetime) -> str:
    written = date(moment, pgettext("date format", "M j, Y"))
    return format_html('<time datetime="{}">{}</time>', date(moment, "Y-m-d"), written)


@register.filter
def percent(share: float) -> str:
    return _("%(number)s%%") % {"number": round(share * 100)}
