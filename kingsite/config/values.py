"""What reading any setting needs."""

from collections.abc import Mapping

_SWITCH = {"on": True, "1": True, "true": True, "off": False, "0": False, "false": False}


class BadSetting(Exception):
    """Its text is one line, for whoever starts the site."""


def switch(given: Mapping[str, str], name: str, default: str) -> bool:
    value = given.get(name, default)
    if value.lower() not in _SWITCH:
        raise BadSetting(f"{name} must be on or off, not {value!r}")
    return _SWITCH[value.lower()]
