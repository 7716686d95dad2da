"""`{% once name=value %}…{% endonce %}` renders its part once for each language and each value.

The part sees these values and nothing else: no request, no user, no other variable. So what it has
kept is never stale, and never another viewer's. Values must be immutable, and never a model.
"""

from functools import lru_cache

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token, token_kwargs
from django.utils.translation import get_language

register = template.Library()


class _Once(template.Node):
    def __init__(self, part: NodeList, given: dict[str, FilterExpression]) -> None:
        self.nodelist, self._given = part, given
        self._kept = lru_cache(maxsize=1024, typed=True)(self._render)

    def render(self, context: template.Context) -> str:
        values = {name: value.resolve(context) for name, value in self._given.items()}
        assert context.template is not None
        return self._kept(context.template, get_language(), **values)

    def _render(self, page: template.Template, _language: str, /, **values: object) -> str:
        context = template.Context(values)
        with context.bind_template(page), context.render_context.push_state(page):
            return self.nodelist.render(context)


@register.tag
def once(parser: Parser, token: Token) -> template.Node:
    given = token_kwargs(token.split_contents()[1:], parser)
    part = parser.parse(["endonce"])
    parser.delete_first_token()
    return _Once(part, given)
