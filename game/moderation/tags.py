"""The figures on the admin's first page."""

from django import template

from game.models import Report, Text
from game.site.selectors import by_day

register = template.Library()
register.simple_tag(by_day)


@register.simple_tag
def open_reports() -> int:
    return Report.objects.filter(handled=False).count()


@register.simple_tag
def standing_notices() -> list[Text]:
    return list(Text.objects.filter(kind=Text.Kind.NOTICE))
