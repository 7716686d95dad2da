"""The strategy guide's texts, for use on other pages."""

from django import template
from django.utils.html import json_script

from game.puzzles.lessons import LESSONS, Lesson

register = template.Library()


@register.filter
def lesson(rule: str) -> Lesson:
    return LESSONS[rule]


@register.simple_tag
def rule_titles() -> str:
    """The rules' titles as JSON, for `hint.js`."""
    return json_script({rule: each.title for rule, each in LESSONS.items()}, "rule-titles")
