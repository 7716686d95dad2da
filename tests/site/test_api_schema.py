"""Schemathesis tries each route of the OpenAPI description, with right and with wrong input."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings, strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from game.models import Action, Game
from tests.plays import NO_PLACE
from tests.support.parties import running_party

EXAMPLES = int(os.environ.get("EXAMPLES", "8"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.mark.parametrize("who", ["owner", "stranger"])
def test_every_answer_is_as_described_and_a_refusal_changes_nothing(site, who):
    owner = site.player()
    over = owner.play(owner.start(NO_PLACE["seed"]), NO_PLACE["steps"])
    games, race = [over["id"], owner.start()["id"]], owner.post("races").json()["id"]
    real = {"game_id": games, "race_id": [race], "seed": ["42"], "name": [owner.name]}
    party = running_party(owner, site.guest())
    real |= {"party_id": [party["id"]], "seat": [party["rows"][0]["seat"]]}
    asker = owner if who == "owner" else site.guest()
    schema = schemathesis.openapi.from_dict(asker.get("openapi.json").json())

    def stored():
        # Races and parties also change by themselves, when their time comes.
        own = Game.objects.filter(player=owner.account, race=None, party=None)
        return dict(own.values_list("pk", "revision")), Action.objects.filter(game__in=own).count()

    def attempt(case, data):
        for name in sorted(case.path_parameters.keys() & real.keys()):
            case.path_parameters[name] = data.draw(
                st.sampled_from([*real[name], case.path_parameters[name]])
            )
        case.cookies, case.headers = {}, {}
        cookies, before = dict(asker.http.cookies), stored()
        response = case.call(
            site.url, cookies=cookies, headers={"X-CSRFToken": cookies["csrftoken"]}
        )
        case.validate_response(response, checks=CHECKS)
        assert response.status_code < 400 or stored() == before
        statuses.add(response.status_code)

    statuses = set()
    quick = settings(
        max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    for found in schema.get_all_operations():
        cases = st.one_of([found.ok().as_strategy(generation_mode=mode) for mode in GenerationMode])
        quick(given(cases, st.data())(attempt))()
    assert statuses >= {200, 400, 404}
