"""Every address of the site, found in its URLconf and its sockets' routes, and ways to visit it."""

import re
from itertools import product

from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from game.engine.puzzles import shipped
from game.urls import routes

#: A value for each parameter that names nothing stored.
PLAIN = {
    "action": ["join"],
    "seed": ["42"],
    "time_ms": [0],
    "language": ["de"],
    "digest": ["0"],
    "token_id": [1],
    "puzzle_id": [min(shipped())],
    "extension": ["json"],
    "number": [1],
    "invite": ["none"],
    "kind": ["imprint"],
    "page": ["rules"],
    "uidb36": ["1"],
    "key": ["none"],
    "party_id": ["none"],
    "seat": [1],
    "code": ["none"],
}


def templates(patterns, prefix=""):
    """Each route, as in "games/%(game_id)s/". The admin's own are behind its login."""
    for entry in patterns:
        pattern = entry.pattern.regex.pattern
        for template, _ in normalize(pattern):
            assert template or not pattern.strip("^$\\Z"), f"The walk cannot read {pattern}"
            if isinstance(entry, URLResolver) and entry.namespace != "admin":
                yield from templates(entry.url_patterns, prefix + template)
            else:
                yield prefix + template


def filled(patterns, values):
    """Each route with each of the `values` for its parameters. One that has none is an error."""
    for template in templates(patterns):
        names = re.findall(r"%\((\w+)\)s", template)
        assert values.keys() >= set(names), f"Give the walk a value for {template}"
        for chosen in product(*(values[name] for name in names)):
            yield "/" + template % dict(zip(names, chosen, strict=True))


def paths(values):
    return list(dict.fromkeys(filled(get_resolver().url_patterns, values)))


def socket_paths(values):
    """As `Visitor.socket` takes them."""
    return [path[4:-1] for path in filled(routes, values) if path.startswith("/ws/")]
