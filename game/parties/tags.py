"""Template tags for parties."""

from django import template

from game.parties.guests import guests_may_join

register = template.Library()
register.simple_tag(guests_may_join)
