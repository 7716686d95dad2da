"""The routes, commands and engine names of the version whose `kingsite shell` runs this."""

import argparse
import json
import re

from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import get_resolver

from game import engine


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).strip("^$").replace("\\", "")
        if hasattr(pattern, "url_patterns") and route != "admin/":
            yield from routes(pattern.url_patterns, route)
        else:
            yield from spellings(route)


def spellings(route):
    """The same for a `path` and a `re_path`, and whatever their parameters are called."""
    if choice := re.search(r"\(\?P<\w+>([\w|]+)\)", route):
        for word in choice[1].split("|"):
            yield from spellings(route.replace(choice[0], word))
    else:
        yield re.sub(r"\(\?P<.*?\)|<.*?>", "*", route)


def options(parser):
    shown = [one for one in parser._actions if one.help != argparse.SUPPRESS]
    for index, one in enumerate(one for one in shown if not one.option_strings):
        yield f"argument {index + 1}", one
    yield from ((spelling, one) for one in shown for spelling in one.option_strings)


def describe():
    found = {f"engine {name}": {} for name in engine.__all__ if hasattr(engine, name)}
    found |= {f"route /{route}": {} for route in routes(get_resolver().url_patterns)}
    djangos = dict(options(BaseCommand().create_parser("", "")))
    for name, app in get_commands().items():
        if app.partition(".")[0] in ("kingsite", "game"):
            found[f"command {name}"] = {}
            for option, one in options(load_command_class(app, name).create_parser("", name)):
                if option not in djangos:
                    found[f"command {name} / {option}"] = {
                        "given": True,
                        "required": one.required,
                        "types": ["switch" if one.nargs == 0 else "value"],
                        "default": one.default,
                    }
    return json.dumps(found, default=str)
