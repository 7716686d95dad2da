"""Helpers that parse the value of a setting."""

import re
from collections.abc import Mapping
from urllib.parse import quote

import idna

SWITCH = {
    **dict.fromkeys(["on", "1", "true", "yes"], True),
    **dict.fromkeys(["off", "0", "false", "no"], False),
}
#: A pair of quotes around a whole value, also as a word processor writes them.
_QUOTED = re.compile(r""""((?:[^"\\]|\\.)*)"|'([^']*)'|[“„]([^“”„]*)[”“]""")
_LOGIN = re.compile(r"(?P<scheme>[\w+]+://)(?P<login>[^:/?#]*:.*)(?P<rest>@[^@]*)", re.DOTALL)
#: Matches a URL up to its query string, because an @ in the query does not end a login.
_WITH_OPTIONS = re.compile(r"[\w+]+://([^@]*:\d+(/[^@]*)?|[^@/?#]*@[^@/?#]*/[^@]*)\?\w+=")


class BadSetting(Exception):
    """Its text is one line, for whoever starts the site."""


def tidy(value: str) -> str:
    """Removes the quotes around a value, which Docker's `--env-file` leaves on."""
    if match := _QUOTED.fullmatch(value.strip()):
        inner = match[match.lastindex or 0]
        value = re.sub(r'\\(["\\$`])', r"\1", inner) if match.lastindex == 1 else inner
    return value.strip()


def switch(given: Mapping[str, str], name: str, default: str) -> bool:
    value = given.get(name, default)
    if value.lower() not in SWITCH:
        raise BadSetting(f"{name} must be on or off, not {value!r}")
    return SWITCH[value.lower()]


def with_escaped_login(url: str) -> str:
    """Escapes `#`, `/`, `?` and `@` in a password. Existing escapes are kept."""
    end = options.end() if (options := _WITH_OPTIONS.match(url)) else len(url)
    if match := _LOGIN.fullmatch(url[:end]):
        return f"{match['scheme']}{quote(match['login'], safe=':%')}{match['rest']}{url[end:]}"
    return url


def ascii_host(host: str) -> str:
    """Encodes a host as a browser does. Python's codec would turn ß into ss, another domain."""
    plain = host if host.isascii() else idna.encode(host, uts46=True).decode()
    if not re.fullmatch(r"[\w.:-]+", plain):
        raise ValueError("this is no host's name")
    return plain
