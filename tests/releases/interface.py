"""What programs and hosts can rely on, as a flat mapping from a name to what is known of it.

A part's name is that of its owner, `/` between spaces, and its own. Where it is `given`, the
client or the host supplies it, so it may accept more. Otherwise clients must cope with all of it.
"""

import contextlib
import json
import re

from websockets import ConnectionClosed

from tests.plays import WON
from tests.releases.outside import HERE, Visitor, action, start_race

_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
_RULES = ("pattern", "format", "uniqueItems")


def describe(site):
    """`site` has no data yet, and is not running."""
    script = (HERE / "inside.py").read_text() + "print(describe())"
    found = json.loads(site.run("shell", "--no-imports", "--command", script)) | _settings(site)
    with site.serving():
        return found | of_openapi(Visitor(site).get("openapi.json")) | _Sockets(site).observe()


def breaks(old, new):
    """A line for each way in which `new` fails someone who relies on `old`."""
    found = [f"{name}: is gone" for name in old if name not in new]
    for name, now in new.items():
        if name in old:
            found += [f"{name}: {change}" for change in _changes(old[name], now)]
        elif now.get("given") and now.get("required") and name.rpartition(" / ")[0] in old:
            found.append(f"{name}: is new and required")
    return found


def _changes(old, new):
    def kept(key):
        return set(old.get(key, ())) <= set(new.get(key, ()))

    if old.get("given"):
        holds = {
            "types": kept("types"),
            "values": "values" not in new or ("values" in old and kept("values")),
            "required": old.get("required") or not new.get("required"),
            "default": _has_default(new.get("default"), old.get("default")),
            **{key: key in old and new[key] <= old[key] for key in _FLOORS if key in new},
            **{key: key in old and new[key] >= old[key] for key in _CEILINGS if key in new},
            **{key: new[key] == old.get(key) for key in _RULES if key in new},
        }
    else:
        holds = {key: old[key] == new.get(key) for key in old} | {"values": kept("values")}
    return [f"{key} was {old.get(key)}, is {new.get(key)}" for key in holds if not holds[key]]


def _settings(site):
    """The documented variables that are really read: a wrong value is refused by name."""
    names = re.findall(r"^\| `([A-Z_]+)` \|", (site.code / "docs/settings.md").read_text(), re.M)
    refusals = {name: site.attempt("version", **{name: "/dev/null/x"}).stderr for name in names}
    return {f"setting {name}": {} for name in names if name in refusals[name]}


# The HTTP API


def of_openapi(document):
    found = {}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            name = f"{method.upper()} {path}"
            found[name] = {"id": operation["operationId"]}
            parts = [
                (f"{one['in']} {one['name']}", one["schema"], one.get("required"), True)
                for one in operation.get("parameters", ())
            ]
            body = operation.get("requestBody", {})
            for media, content in body.get("content", {}).items():
                parts.append((f"body {media}", content["schema"], body.get("required"), True))
            for status, response in operation["responses"].items():
                schema = response.get("content", {}).get("application/json", {}).get("schema", {})
                parts.append((status, schema, False, False))
            for part, schema, required, given in parts:
                found |= _of_schema(document, f"{name} / {part}", schema, required, given)
    return found


def _of_schema(document, name, schema, required, given):
    options = list(_options(document, schema))
    known = {
        "given": given,
        "required": bool(required),
        "types": sorted({option.get("type", "any") for option in options}),
        "values": sorted({value for option in options for value in _values(option)}),
    }
    known = {key: value for key, value in known.items() if value}
    keys = ("default", *_FLOORS, *_CEILINGS, *_RULES) if given else ("format",)
    found = {name: known | {key: one[key] for one in options for key in keys if key in one}}
    for option in options:
        if "items" in option:
            found |= _of_schema(document, f"{name} / each", option["items"], False, given)
        fields = option.get("properties", {})
        # Actions are told apart by their type, however they are grouped into schemas.
        types = _values(fields.get("type", {})) if given else []
        for owner in [f"{name} / {kind}" for kind in types] or [name]:
            found.setdefault(owner, {})
            for field, part in fields.items():
                part = {"type": "string"} if types and field == "type" else part
                needed = field in option.get("required", ())
                found |= _of_schema(document, f"{owner} / {field}", part, needed, given)
    return found


def _options(document, schema):
    """The plain schemas that `schema` allows, with references resolved."""
    own = {key: value for key, value in schema.items() if key not in ("$ref", "anyOf", "oneOf")}
    if "$ref" in schema:
        inner = [document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]]
    else:
        inner = schema.get("anyOf") or schema.get("oneOf") or own.pop("allOf", None)
    if not inner:
        yield own
    for part in inner or ():
        yield from (option | own for option in _options(document, part))


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum", [])


# The sockets


class _Sockets:
    """Sends every kind of message, and notes the shape of everything that comes back."""

    def __init__(self, site):
        self.site, self.found = site, {}

    def observe(self):
        ada, bob = Visitor(self.site).sign_up("ada"), Visitor(self.site).sign_up("bob")
        self._game(ada, bob)
        self._lobby(ada)
        self._race(ada, bob)
        daily = ada.post("games", kind="daily")["id"]
        self._closes("a hidden game", bob, f"/ws/games/{daily}/")
        for path in ("/ws/games/none/", "/ws/races/none/", "/ws/none/"):
            self._closes(path, bob, path)
        return self.found

    def _game(self, player, spectator):
        state = player.post("games", seed=WON["seed"])
        own, other = (one.socket(f"/ws/games/{state['id']}/") for one in (player, spectator))
        self._until(other, "odds")
        self._until(own, "watchers", lambda message: message["count"])
        self._ask(own, "ping", {"type": "ping"}, "pong")
        for reaction in ("clap", "luck", "wow", "ouch", "love"):
            self._ask(other, reaction, {"type": "reaction", "reaction": reaction}, "reaction")
        removal = [step["type"] for step in WON["steps"]].index("remove")
        for step in (*WON["steps"][: removal + 1], "undo", "hint", "resign"):
            sent = action(state, step)
            own.send(json.dumps(sent))
            state = self._state(own, sent["version"] + 1)
            self.found[f"socket games takes {sent['type']}"] = {"answer": state["last"]["type"]}
        self._ask(other, "a spectator's action", action(state, "undo"), "error")
        self._ask(own, "an unknown type", {"type": "none"}, "error")
        self._ask(own, "an illegal action", action(state, WON["steps"][0]), "error")
        self._ask(own, "an old version", {"type": "undo", "version": 0}, "error")
        player.post("games")
        self._until(other, "next")

    def _lobby(self, player):
        player.play(player.post("games", seed="1"), "move")
        lobby = player.socket("/ws/lobby/")
        self._until(lobby, "games", lambda message: message["games"] and message["tv"])
        self._ask(lobby, "ping", {"type": "ping"}, "pong")
        for query in ("boards=0", "results=all", "seed=1", "day=2025-03-10"):
            self._until(player.socket(f"/ws/lobby/?{query}"), "results")
        self._until(player.socket("/ws/lobby/?boards=200&results=none"), "games")
        # An unknown parameter is ignored, so a refusal shows that it is read.
        for path in (f"/ws/lobby/?{name}=!" for name in ("boards", "results", "seed", "day")):
            self._closes(path, player, path)

    def _race(self, maker, rival):
        race, *states = start_race(maker, rival)
        socket = maker.socket(f"/ws/races/{race}/")
        self._until(socket, "race")
        self._ask(socket, "ping", {"type": "ping"}, "pong")
        for racer, state in zip((maker, rival), states, strict=True):
            racer.play(state, "move", "resign")
        maker.post(f"races/{race}/rematch")
        self._until(socket, "race", lambda message: message["race"]["rematch"])

    def _ask(self, socket, what, message, answer):
        socket.send(json.dumps(message))
        got = self._until(socket, answer)
        self.found[f"{_name(socket)} takes {what}"] = {"answer": got.get("code", answer)}

    def _state(self, socket, version):
        return self._until(socket, "state", lambda got: got["state"]["version"] == version)["state"]

    def _closes(self, what, visitor, path):
        socket = visitor.socket(path)
        with contextlib.suppress(ConnectionClosed):
            self._until(socket, None)
        self.found[f"socket closes for {what}"] = {"code": socket.close_code}

    def _until(self, socket, kind, holds=lambda message: True):
        while True:
            message = json.loads(socket.recv(30))
            self._note(f"{_name(socket)} sends {message['type']}", message)
            if message["type"] == kind and holds(message):
                return message
            assert message["type"] != "error" or kind is None, message

    def _note(self, name, value):
        """Leaves out nulls, as which of them are seen depends on timing."""
        if value is None:
            return
        kind = "number" if type(value) in (int, float) else type(value).__name__
        known = self.found.setdefault(name, {"types": []})
        known["types"] = sorted({*known["types"], kind})
        if isinstance(value, dict):
            for key, part in value.items():
                self._note(f"{name} / {key}", part)
        elif isinstance(value, list):
            is_row = len({type(part) for part in value if part is not None}) > 1
            for index, part in enumerate(value):
                self._note(f"{name} / {index if is_row else 'each'}", part)


def _name(socket):
    return f"socket {socket.request.path.split('/')[2]}"


def _has_default(new, old):
    """A body's default may gain fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return old.items() <= new.items()
    return old in (None, new)
