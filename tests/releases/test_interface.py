"""Routes, the API, socket messages, commands, settings and the engine's names only grow."""

import pytest

from tests.releases.changes import is_intended
from tests.releases.interface import breaks, describe, of_openapi
from tests.releases.outside import read

pytestmark = pytest.mark.one_stack("the interface does not depend on the database")


@pytest.fixture(scope="module")
def today(install):
    return describe(install("sqlite"))


@pytest.mark.server
def test_all_that_a_release_offered_is_still_there(release, today):
    found = breaks(read(release / "interface.json"), today)
    assert [line for line in found if not is_intended(line)] == []


@pytest.mark.parametrize(
    "name",
    [
        "route /races/*/join/",
        "GET /api/v1/races/{race_id} / 200 / racers / each / state / ahead",
        "POST /api/v1/games/{game_id}/actions / body application/json / hint",
        "POST /api/v1/games/{game_id}/actions / 409",
        "socket games takes hint",
        "socket games sends odds / chance",
        "socket lobby sends games / games / each / 6",
        "socket races sends race / race / racers / each / rating_after",
        "command serve / --workers",
        "setting KINGSITE_TIME_ZONE",
        "engine seal",
    ],
)
@pytest.mark.server
def test_a_loss_of_any_kind_is_noticed(today, name):
    less = {key: known for key, known in today.items() if key != name}
    assert breaks(today, less) == [f"{name}: is gone"]
    assert breaks(less, today) == []


def api(sent=None, answered=None, *, needs=(), gives=("a",), component="Thing", operation="act"):
    """With one route, whose body and answer have a field `a` unless other fields are given."""

    def content(fields, required):
        schema = {"type": "object", "properties": fields or {"a": SMALL}, "required": required}
        return {"content": {"application/json": {"schema": schema}}}

    answer = content(answered, gives)
    media = answer["content"]["application/json"]
    schemas, media["schema"] = {component: media["schema"]}, {"$ref": f"#/x/{component}"}
    post = {"operationId": operation, "requestBody": content(sent, needs)}
    paths = {"/": {"post": post | {"responses": {"200": answer}}}}
    return of_openapi({"paths": paths, "components": {"schemas": schemas}})


SMALL = {"type": "integer", "enum": [1, 2], "maximum": 2}
LARGER = {"type": "integer", "enum": [1, 2, 3], "maximum": 3}
OR_NULL = {"anyOf": [SMALL, {"type": "null"}]}


@pytest.mark.parametrize(
    ("changed", "named"),
    [
        (api(needs=["a"]), "required was None"),
        (api({"a": SMALL, "b": SMALL}, needs=["b"]), "b: is new and required"),
        (api({"a": SMALL | {"enum": [1]}}), "values was"),
        (api({"a": SMALL | {"maximum": 1}}), "maximum was"),
        (api({"a": SMALL | {"minimum": 2}}), "minimum was"),
        (api({"a": SMALL | {"type": "string"}}), "types was"),
        (api(answered={"a": OR_NULL}), "types was"),
        (api(answered={"a": SMALL | {"enum": [1, 3]}}), "values was"),
        (api(answered={"b": SMALL}), "a: is gone"),
        (api(gives=[]), "required was True"),
        (api(operation="other"), "id was act"),
    ],
)
def test_a_change_that_breaks_a_client_is_noticed(changed, named):
    (line,) = breaks(api(), changed)
    assert named in line


@pytest.mark.parametrize(
    "grown",
    [
        api(component="Renamed"),
        api({"a": LARGER, "b": SMALL}),
        api({"a": OR_NULL}),
        api(answered={"a": LARGER, "b": SMALL}, gives=["a", "b"]),
    ],
)
def test_growth_is_allowed(grown):
    assert breaks(api(), grown) == []
